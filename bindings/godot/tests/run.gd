extends SceneTree
## Runs each method test_* of each script tests/*_test.gd, or those whose names contain the argument after "--".
## An error or a warning that a test has not expected fails it.

const Case := preload("case.gd")


class Log extends Logger:
	var messages: Array[String] = []

	func _log_error(_function: String, file: String, line: int, code: String, rationale: String, _notify: bool,
			_type: int, backtraces: Array[ScriptBacktrace]) -> void:
		# Godot's own, when its workers are starved on a busy machine.
		if "Jolt Physics job system exceeded" in code:
			return
		var place: String = "%s:%d" % [file, line]
		for trace: ScriptBacktrace in backtraces:
			for frame: int in mini(trace.get_frame_count(), 3):
				place += " < %s:%d" % [trace.get_frame_file(frame).get_file(), trace.get_frame_line(frame)]
		messages.append("%s%s (%s)" % [code, rationale, place])


func _initialize() -> void:
	var errors := Log.new()
	OS.add_logger(errors)
	await process_frame
	var counts: Dictionary[String, int] = {passed = 0, skipped = 0, FAILED = 0}
	var wanted: String = "".join(OS.get_cmdline_user_args())
	for file: String in ResourceLoader.list_directory("res://tests"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load("res://tests/" + file)
		counts.FAILED += int(not script.can_instantiate())
		for method: Dictionary in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_") or not (wanted == "" or wanted in file + test):
				continue
			var case: Case = script.new()
			case.errors = errors.messages
			root.add_child(case)
			await case.call(test)
			var result: String = "skipped" if case.skipped else "passed" if case.checks > 0 else "FAILED"
			await process_frame
			case.free()
			result = result if errors.messages.is_empty() else "FAILED"
			counts[result] += 1
			if result != "passed":
				print("%s: %s %s" % [result, file, test], "\n    ".join([""] + errors.messages.slice(0, 6)))
			errors.messages.clear()
	print("Godot tests: ", counts)
	OS.remove_logger(errors)
	quit(int(counts.FAILED > 0 or counts.passed == 0))
