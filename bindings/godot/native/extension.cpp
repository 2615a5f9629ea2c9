// The entry point: registers the classes, and stops every error at the boundary.
#include "binding.hpp"

namespace traceur_godot {
namespace {

GDExtensionClassLibraryPtr library = nullptr;
GDExtensionInterfaceGetProcAddress find_function = nullptr;
// Plain data, since MinGW does not destroy a library's thread-locals safely.
thread_local std::array<char, 1024> last_error{};
thread_local bool is_quiet = false;

constexpr const char* api_class = "TraceurApi";
constexpr const char* crowd_class = "TraceurCrowd";

void* mode_memory(Arguments& arguments) {
  traceur_mode_view view{};
  check(traceur_mode_get(arguments.get<traceur_mode_call_id>(0), &view, sizeof view));
  return view.memory;
}

void* task_memory(Arguments& arguments) {
  traceur_call_view view{};
  check(traceur_call_get(arguments.get<traceur_call_id>(0), &view, sizeof view));
  return view.memory;
}

template <void* (*memory)(Arguments&)>
double& slot_of(Arguments& arguments) {
  const auto slot = arguments.get<std::size_t>(1);
  if (slot >= ScriptMemory().size()) refuse(arguments[1], "a slot from 0 to 15");
  return (*static_cast<ScriptMemory*>(memory(arguments)))[slot];
}

template <void* (*memory)(Arguments&)>
Variant recall(Arguments& arguments) {
  return variant_of(slot_of<memory>(arguments));
}

template <void* (*memory)(Arguments&)>
Variant remember(Arguments& arguments) {
  slot_of<memory>(arguments) = arguments.get<double>(2);
  return variant_of(true);
}

Variant get_error(Arguments& /*arguments*/) { return Variant::text(last_error.data()); }

Variant set_quiet(Arguments& arguments) { return variant_of(std::exchange(is_quiet, arguments.get<int>(0) != 0)); }

constexpr Parameter call{"call", GDEXTENSION_VARIANT_TYPE_INT};
constexpr Parameter slot{"slot", GDEXTENSION_VARIANT_TYPE_INT};
constexpr Parameter value{"value", GDEXTENSION_VARIANT_TYPE_FLOAT};
constexpr std::array<Method, 6> own_methods{{
    {"get_error", GDEXTENSION_VARIANT_TYPE_STRING, {}, get_error},
    {"set_quiet", GDEXTENSION_VARIANT_TYPE_BOOL, {{{"quiet", GDEXTENSION_VARIANT_TYPE_BOOL}}}, set_quiet},
    {"mode_recall", GDEXTENSION_VARIANT_TYPE_FLOAT, {call, slot}, recall<mode_memory>},
    {"mode_remember", GDEXTENSION_VARIANT_TYPE_BOOL, {call, slot, value}, remember<mode_memory>},
    {"call_recall", GDEXTENSION_VARIANT_TYPE_FLOAT, {call, slot}, recall<task_memory>},
    {"call_remember", GDEXTENSION_VARIANT_TYPE_BOOL, {call, slot, value}, remember<task_memory>},
}};

std::size_t arity(const Method& method) {
  return static_cast<std::size_t>(std::ranges::count_if(method.parameters, &Parameter::name));
}

Variant run(const Method& method, std::span<const Variant* const> values) {
  try {
    Arguments arguments(values);
    Variant result = method.run(arguments);
    if (method.run != get_error && method.run != set_quiet) last_error[0] = '\0';
    return result;
  } catch (const std::exception& error) {
    report(std::string(method.name) + ": " + error.what());
    return Variant::make(method.result);
  }
}

void call_with_variants(void* data, GDExtensionClassInstancePtr /*instance*/, const GDExtensionConstVariantPtr* values,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError* error) {
  const Method& method = *static_cast<const Method*>(data);
  const auto wanted = static_cast<std::int32_t>(arity(method));
  if (count != wanted) {
    *error = {count < wanted ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0,
              wanted};
    return;
  }
  *static_cast<Variant*>(result) = run(method, {reinterpret_cast<const Variant* const*>(values), arity(method)});
}

void call_with_types(void* data, GDExtensionClassInstancePtr /*instance*/, const GDExtensionConstTypePtr* values,
                     GDExtensionTypePtr result) {
  const Method& method = *static_cast<const Method*>(data);
  std::array<Variant, most_parameters> variants;
  std::array<const Variant*, most_parameters> pointers{};
  const std::size_t count = arity(method);
  for (std::size_t i = 0; i < count; ++i)
    pointers[i] = &(variants[i] = Variant::from(method.parameters[i].type, values[i]));
  Variant answer = run(method, {pointers.data(), count});
  // Godot has constructed an empty result already.
  if (const GDExtensionPtrDestructor destroy = godot.variant_get_ptr_destructor(method.result)) destroy(result);
  godot.get_variant_to_type_constructor(method.result)(result, &answer);
}

void register_methods(const char* class_name, std::span<const Method> methods) {
  const Variant no_hint = Variant::text("");
  const auto describe = [&](const char* name, Type type) {
    constexpr std::uint32_t usage_default = 6, usage_nil_is_variant = 1 << 17;
    return GDExtensionPropertyInfo{
        type, name_of(name),  name_of(""),
        0,    no_hint.data(), usage_default | (type == GDEXTENSION_VARIANT_TYPE_NIL ? usage_nil_is_variant : 0)};
  };
  for (const Method& method : methods) {
    std::array<GDExtensionPropertyInfo, most_parameters> parameters{};
    std::array<GDExtensionClassMethodArgumentMetadata, most_parameters> metadata{};
    for (std::size_t i = 0; i < arity(method); ++i)
      parameters[i] = describe(method.parameters[i].name, method.parameters[i].type);
    GDExtensionPropertyInfo result = describe("", method.result);
    GDExtensionClassMethodInfo info{};
    info.name = name_of(method.name);
    info.method_userdata = const_cast<Method*>(&method);
    info.call_func = call_with_variants;
    info.ptrcall_func = call_with_types;
    info.method_flags = GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_STATIC;
    info.has_return_value = 1;
    info.return_value_info = &result;
    info.argument_count = static_cast<std::uint32_t>(arity(method));
    info.arguments_info = parameters.data();
    info.arguments_metadata = metadata.data();
    godot.classdb_register_extension_class_method(library, name_of(class_name), &info);
  }
}

void initialize(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
    const auto load_help = reinterpret_cast<GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars>(
        find_function("editor_help_load_xml_from_utf8_chars"));
    if (load_help != nullptr) load_help(api_help());
  }
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  GDExtensionClassCreationInfo4 info{};
  info.is_abstract = info.is_exposed = 1;
  for (const char* name : {api_class, crowd_class}) {
    godot.classdb_register_extension_class4(library, name_of(name), name_of("Object"), &info);
  }
  register_methods(api_class, api_methods());
  register_methods(api_class, own_methods);
  register_methods(crowd_class, crowd_methods());
  for (const Constant& each : api_constants()) {
    godot.classdb_register_extension_class_integer_constant(library, name_of(api_class), name_of(each.enumeration),
                                                            name_of(each.name), each.value, 0);
  }
}

void deinitialize(void* /*user*/, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  for (const char* name : {api_class, crowd_class}) godot.classdb_unregister_extension_class(library, name_of(name));
  forget_names();
}

}  // namespace

void report(const std::string& message) {
  last_error[message.copy(last_error.data(), last_error.size() - 1)] = '\0';
  if (!is_quiet) godot.print_error(("Traceur: " + message).c_str(), api_class, "", 0, 0);
}

}  // namespace traceur_godot

#ifdef _WIN32
#define TRACEUR_GODOT_EXPORT __declspec(dllexport)
#else
#define TRACEUR_GODOT_EXPORT __attribute__((visibility("default")))
#endif

extern "C" TRACEUR_GODOT_EXPORT GDExtensionBool traceur_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                                   GDExtensionClassLibraryPtr handle,
                                                                   GDExtensionInitialization* initialization) {
  using namespace traceur_godot;
#define TRACEUR_GODOT_LOAD(type, name)                                    \
  godot.name = reinterpret_cast<GDExtensionInterface##type>(find(#name)); \
  if (godot.name == nullptr) return 0;
  TRACEUR_GODOT_FUNCTIONS(TRACEUR_GODOT_LOAD)
  library = handle;
  find_function = find;
  *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, initialize, deinitialize};
  return 1;
}
