// The functions of traceur.h, which explains them. Pass text through Native.Utf8().
using System;
using System.Runtime.InteropServices;

namespace Traceur {
  public static partial class Native {
    const string Library = "traceur_capi";
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_interface_version")]
    public static extern uint InterfaceVersion();
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_last_error")]
    public static extern IntPtr LastError();
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_name_of")]
    public static extern Status NameOf(Words words, uint value, out Name name);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_convert_point")]
    public static extern Status ConvertPoint(Axes from, Axes to, ref Point point);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_convert_vector")]
    public static extern Status ConvertVector(Axes from, Axes to, ref Vec3 vector);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_convert_direction")]
    public static extern Status ConvertDirection(Axes from, Axes to, ref Vec3 direction);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_convert_rotation")]
    public static extern Status ConvertRotation(Axes from, Axes to, ref Quat rotation);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_convert_yaw")]
    public static extern Status ConvertYaw(Axes from, Axes to, ref float yaw);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_create_mesh")]
    public static extern Status SceneCreateMesh(out SceneId scene);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_destroy")]
    public static extern Status SceneDestroy(SceneId scene);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_body_def_init")]
    public static extern Status BodyDefInit(out BodyDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_add_body")]
    public static extern Status SceneAddBody(SceneId scene, ref BodyDef def, out BodyId body);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_body_remove")]
    public static extern Status BodyRemove(BodyId body);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_body_move")]
    public static extern Status BodyMove(BodyId body, ref Placement placement);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_body_set_layers")]
    public static extern Status BodySetLayers(BodyId body, uint layers);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_host_scene_def_init")]
    public static extern Status HostSceneDefInit(out HostSceneDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_create_host")]
    public static extern Status SceneCreateHost(ref HostSceneDef def, out SceneId scene);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_changed")]
    public static extern Status SceneChanged(SceneId scene, ref Box bounds);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_set_movables")]
    public static extern Status SceneSetMovables(SceneId scene, Movable[] movables, uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_sink_give")]
    public static extern Status SinkGive(SinkId sink, Triangle[] triangles, uint count, out double reach);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_scene_cast_ray")]
    public static extern Status SceneCastRay(SceneId scene, Point from, Point to, uint layers, out RayHit hit,
        uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_montage_def_init")]
    public static extern Status MontageDefInit(out MontageDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_montage_create")]
    public static extern Status MontageCreate(ref MontageDef def, out MontageId montage);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_montage_destroy")]
    public static extern Status MontageDestroy(MontageId montage);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_move_row_init")]
    public static extern Status MoveRowInit(out MoveRow row, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_move_table_def_init")]
    public static extern Status MoveTableDefInit(out MoveTableDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_move_table_create")]
    public static extern Status MoveTableCreate(ref MoveTableDef def, out MoveTableId table);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_move_table_destroy")]
    public static extern Status MoveTableDestroy(MoveTableId table);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_move_table_get_rows")]
    public static extern Status MoveTableGetRows(MoveTableId table, [In, Out] MoveRow[] items, uint itemSize,
        uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_weapon_def_init")]
    public static extern Status WeaponDefInit(out WeaponDef def, uint size, WeaponKind kind);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_attack_def_init")]
    public static extern Status AttackDefInit(out AttackDef def, uint size, WeaponKind kind, uint @base);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_weapon_create")]
    public static extern Status WeaponCreate(ref WeaponDef def, out WeaponId weapon);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_weapon_destroy")]
    public static extern Status WeaponDestroy(WeaponId weapon);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_lead_target")]
    public static extern Status LeadTarget(Point from, Point target, Vec3 velocity, float speed, float gravity,
        float delay, out Point aim);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_def_init")]
    public static extern Status WorldDefInit(out WorldDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_create")]
    public static extern Status WorldCreate(SceneId scene, ref WorldDef def, out WorldId world);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_destroy")]
    public static extern Status WorldDestroy(WorldId world);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_step")]
    public static extern Status WorldStep(WorldId world);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_get_tick")]
    public static extern Status WorldGetTick(WorldId world, out ulong tick);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_job_run")]
    public static extern Status JobRun(JobId job, uint begin, uint end, uint worker);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_tuning_init")]
    public static extern Status TuningInit(out Tuning tuning, uint size, float scale);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_def_init")]
    public static extern Status CharacterDefInit(out CharacterDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_input_init")]
    public static extern Status InputInit(out Input input, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_montage_options_init")]
    public static extern Status MontageOptionsInit(out MontageOptions options, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_damage_init")]
    public static extern Status DamageInit(out Damage damage, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_spawn")]
    public static extern Status WorldSpawn(WorldId world, ref CharacterDef def, out CharacterId character);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_remove")]
    public static extern Status CharacterRemove(CharacterId character);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get")]
    public static extern Status CharacterGet(CharacterId character, out CharacterView view, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_set_input")]
    public static extern Status CharacterSetInput(CharacterId character, ref Input input);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_tune")]
    public static extern Status CharacterTune(CharacterId character, ref Tuning tuning);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_teleport")]
    public static extern Status CharacterTeleport(CharacterId character, Point position, float yaw);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_launch")]
    public static extern Status CharacterLaunch(CharacterId character, Vec3 velocity);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_set_velocity")]
    public static extern Status CharacterSetVelocity(CharacterId character, Vec3 velocity);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_cancel_move")]
    public static extern Status CharacterCancelMove(CharacterId character);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_play_montage")]
    public static extern Status CharacterPlayMontage(CharacterId character, MontageId montage,
        ref MontageOptions options);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_damage")]
    public static extern Status CharacterDamage(CharacterId character, ref Damage damage);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_take_over")]
    public static extern Status CharacterTakeOver(CharacterId character);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_drive")]
    public static extern Status CharacterDrive(CharacterId character, Point position, float yaw, Bool collide);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_hand_back")]
    public static extern Status CharacterHandBack(CharacterId character, Vec3 velocity);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_lock")]
    public static extern Status CharacterLock(CharacterId character, byte[] action);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_unlock")]
    public static extern Status CharacterUnlock(CharacterId character, byte[] action);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_is_locked")]
    public static extern Status CharacterIsLocked(CharacterId character, byte[] action, out Bool locked);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_preview")]
    public static extern Status CharacterPreview(CharacterId character, out Preview preview, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_refusals")]
    public static extern Status CharacterGetRefusals(CharacterId character, [In, Out] Refusal[] items, uint itemSize,
        uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_refusal_describe")]
    public static extern Status RefusalDescribe(ref Refusal refusal, out Text text);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_get_events")]
    public static extern Status WorldGetEvents(WorldId world, [In, Out] Event[] items, uint itemSize, uint capacity,
        out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_get_arrows")]
    public static extern Status WorldGetArrows(WorldId world, [In, Out] Arrow[] items, uint itemSize, uint capacity,
        out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_get_pushes")]
    public static extern Status WorldGetPushes(WorldId world, [In, Out] Push[] items, uint itemSize, uint capacity,
        out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_path_kind_def_init")]
    public static extern Status PathKindDefInit(out PathKindDef def, uint size, PathStyle style);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_path_def_init")]
    public static extern Status PathDefInit(out PathDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_volume_def_init")]
    public static extern Status VolumeDefInit(out VolumeDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_define_path_kind")]
    public static extern Status WorldDefinePathKind(WorldId world, ref PathKindDef def);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_add_path")]
    public static extern Status WorldAddPath(WorldId world, ref PathDef def, out PathId path);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_path_remove")]
    public static extern Status PathRemove(PathId path);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_add_volume")]
    public static extern Status WorldAddVolume(WorldId world, ref VolumeDef def, out VolumeId volume);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_volume_remove")]
    public static extern Status VolumeRemove(VolumeId volume);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_volumes")]
    public static extern Status CharacterGetVolumes(CharacterId character, [In, Out] VolumeId[] items, uint itemSize,
        uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_goal_init")]
    public static extern Status GoalInit(out Goal goal, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_go_to")]
    public static extern Status CharacterGoTo(CharacterId character, ref Goal goal);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_move_goal")]
    public static extern Status CharacterMoveGoal(CharacterId character, Point place);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_stop")]
    public static extern Status CharacterStop(CharacterId character);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_route")]
    public static extern Status CharacterGetRoute(CharacterId character, [In, Out] RoutePoint[] items, uint itemSize,
        uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_find_route")]
    public static extern Status CharacterFindRoute(CharacterId character, Point from, ref Goal goal,
        [In, Out] RoutePoint[] items, uint itemSize, uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_nearest_place")]
    public static extern Status CharacterNearestPlace(CharacterId character, Point place, float reach,
        out Point nearest);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_build_navigation")]
    public static extern Status CharacterBuildNavigation(CharacterId character, Box[] region);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_node_kind_init")]
    public static extern Status NodeKindInit(out NodeKind kind, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_tree_def_init")]
    public static extern Status TreeDefInit(out TreeDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_behavior_init")]
    public static extern Status BehaviorInit(out Behavior behavior, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_tree_create")]
    public static extern Status TreeCreate(ref TreeDef def, out TreeId tree);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_tree_warning")]
    public static extern Status TreeWarning(TreeId tree, uint index, out IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_tree_destroy")]
    public static extern Status TreeDestroy(TreeId tree);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_set_behavior")]
    public static extern Status CharacterSetBehavior(CharacterId character, ref Behavior behavior);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_set_key")]
    public static extern Status CharacterSetKey(CharacterId character, byte[] key, ref Value value);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_key")]
    public static extern Status CharacterGetKey(CharacterId character, byte[] key, out Value value);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_nodes")]
    public static extern Status CharacterGetNodes(CharacterId character, [In, Out] NodeView[] items, uint itemSize,
        uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_get")]
    public static extern Status CallGet(CallId call, out CallView view, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_get_port")]
    public static extern Status CallGetPort(CallId call, uint port, out Value value);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_set_port")]
    public static extern Status CallSetPort(CallId call, uint port, ref Value value);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_find")]
    public static extern Status CallFind(CallId call, CharacterId character, out Presence presence, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_can_see")]
    public static extern Status CallCanSee(CallId call, Point place, out Bool seen);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_get_input")]
    public static extern Status CallGetInput(CallId call, out Input input, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_set_input")]
    public static extern Status CallSetInput(CallId call, ref Input input);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_go_to")]
    public static extern Status CallGoTo(CallId call, ref Goal goal);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_stop")]
    public static extern Status CallStop(CallId call);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_call_random")]
    public static extern Status CallRandom(CallId call, out float number);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_rig_def_init")]
    public static extern Status RigDefInit(out RigDef def, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_rig_create")]
    public static extern Status RigCreate(ref RigDef def, out RigId rig);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_rig_destroy")]
    public static extern Status RigDestroy(RigId rig);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_rig_get_joints")]
    public static extern Status RigGetJoints(RigId rig, [In, Out] Joint[] items, uint itemSize, uint capacity,
        out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_set_posing")]
    public static extern Status CharacterSetPosing(CharacterId character, Bool posed, RigId rig);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_pose")]
    public static extern Status CharacterGetPose(CharacterId character, out Pose pose, uint size);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_joints")]
    public static extern Status CharacterGetJoints(CharacterId character, RigId rig, [In, Out] Transform[] items,
        uint itemSize, uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_get_weapons")]
    public static extern Status CharacterGetWeapons(CharacterId character, [In, Out] WeaponPose[] items, uint itemSize,
        uint capacity, out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_blend_joints")]
    public static extern Status BlendJoints(Transform[] from, Transform[] to, [In, Out] Transform[] between, uint count,
        float blend);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_draw")]
    public static extern Status CharacterDraw(CharacterId character, Drawing layers);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_draw_navigation")]
    public static extern Status CharacterDrawNavigation(CharacterId character, Point place, float range);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_get_lines")]
    public static extern Status WorldGetLines(WorldId world, [In, Out] Line[] items, uint itemSize, uint capacity,
        out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_get_labels")]
    public static extern Status WorldGetLabels(WorldId world, [In, Out] Label[] items, uint itemSize, uint capacity,
        out uint count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_clear_drawing")]
    public static extern Status WorldClearDrawing(WorldId world);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_save")]
    public static extern Status WorldSave(WorldId world, [In, Out] byte[] bytes, ulong capacity, out ulong count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_load")]
    public static extern Status WorldLoad(WorldId world, byte[] bytes, ulong count, Bool levelChanged);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_save")]
    public static extern Status CharacterSave(CharacterId character, [In, Out] byte[] bytes, ulong capacity,
        out ulong count);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_character_load")]
    public static extern Status CharacterLoad(CharacterId character, byte[] bytes, ulong count, Bool levelChanged);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_declare")]
    public static extern Status WorldDeclare(WorldId world, ref CharacterDef def, TreeId tree);
    [DllImport(Library, CallingConvention = Cdecl, EntryPoint = "traceur_world_declare_montage")]
    public static extern Status WorldDeclareMontage(WorldId world, MontageId montage);
  }
}
