// The types of traceur.h, which explains them, in Traceur's own axes. Every struct is sequential and blittable.
using System;
using System.Runtime.InteropServices;

namespace Traceur {
  public static partial class Native {
    public const uint HeaderVersion = 2;
    public const int BoneCount = 21;

    public enum Status : uint { Ok, Invalid, Stale, Refused, TooSmall, Busy, Unsupported, OutOfMemory, Broken }
    public struct Vec2 { public float x, z; }
    public struct Vec3 { public float x, y, z; }
    public struct Point { public double x, y, z; }
    public struct Quat { public float x, y, z, w; }
    public struct Transform { public Vec3 position; public Quat rotation; }
    public struct Box { public Point low, high; }
    public struct Range { public float low, high; }
    public struct SceneId { public ulong bits; }
    public struct WorldId { public ulong bits; }
    public struct MontageId { public ulong bits; }
    public struct MoveTableId { public ulong bits; }
    public struct WeaponId { public ulong bits; }
    public struct TreeId { public ulong bits; }
    public struct RigId { public ulong bits; }
    public struct BodyId { public SceneId scene; public uint index, generation; }
    public struct CharacterId { public WorldId world; public uint index, generation; }
    public struct PathId { public WorldId world; public uint index, generation; }
    public struct VolumeId { public WorldId world; public uint index, generation; }
    public struct SinkId { public ulong bits; }
    public struct CallId { public ulong bits; }
    public struct JobId { public WorldId world; public ulong serial; }
    public enum Words : uint { State, Event, Move, Check, Action, Goal, Node, Bone, Limb, Weapon }
    public enum Axes : uint { Traceur, Unreal, Unity, Godot }
    public struct Placement { public Point position; public Quat rotation; }
    public struct BodyDef {
      public uint size, layers;
      public IntPtr vertices, indices, surfaces;
      public uint vertexCount, triangleCount;
      public Bool climbable, movable;
      public Placement placement;
      public float mass;
      public uint unused;
    }
    public struct Triangle {
      public Point a, b, c;
      public uint bodyIndex, bodyGeneration, index;
      public ushort surface, unclimbable;
    }
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void FindTrianglesFn(IntPtr user, ref Box box, uint layers, SinkId sink);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void FindAlongFn(IntPtr user, ref Point from, ref Point to, uint layers, SinkId sink);
    public struct HostSceneDef {
      public uint size;
      public Bool threadSafe;
      public IntPtr user, findTriangles, findAlong;
      public Box bounds;
    }
    public struct Movable {
      public uint bodyIndex, bodyGeneration;
      public Placement placement;
      public Box bounds;
      public uint layers;
      public float mass;
    }
    public struct RayHit {
      public Bool hit;
      public float fraction;
      public Point point;
      public BodyId body;
      public Vec3 normal;
      public uint surface;
    }
    public enum Limb : uint { FootL, FootR, HandL, HandR }
    public struct Marker { public Name name; public float time; }
    public struct Window { public Name name; public float begin, end; }
    public struct WarpWindow {
      public Name target;
      public float begin, end;
      public Bool translation, rotation, ignoreHeight;
      public Vec3 offset;
    }
    public struct HoldWindow {
      public Limb limb;
      public float begin, end;
      public Name target;
      public Vec3 offset;
      public Bool onWall;
    }
    public struct RootKey {
      public float time;
      public Vec3 position;
      public float yaw;
    }
    public struct TuckKey {
      public float time;
      public Vec3 a, b;
      public float radius, weight;
    }
    public struct MontageDef {
      public uint size;
      public Name name;
      public float length, bodyHeight, pace;
      public IntPtr sections, notifies, windows, warps, holds, root, tuck;
      public uint sectionCount, notifyCount, windowCount, warpCount, holdCount, rootCount, tuckCount, unused;
    }
    public enum Move : uint {
      Hurdle, Vault, WallVault, Mantle, Climb, Slide, Roll, Leap, Hang, HangDown, Shimmy, HangCorner, HangLeap,
          HangClimb
    }
    public struct MoveRow {
      public uint size;
      public Move kind;
      public Range distance, height, depth, speed;
      public float room, width;
      public Name montage, section;
      public float rate;
      public Bool holdCamera;
    }
    public struct MoveTableDef {
      public uint size;
      public float lookAhead, maxAngle, maxDrop, maxObstacleSpeed, scale;
      public IntPtr rows, montages;
      public uint rowCount, montageCount;
    }
    public enum WeaponKind : uint { Blade, Bow, Warp }
    public struct Socket { public Name bone; public Vec3 position, along, facing; }
    public struct BladeKey { public float time; public Vec3 hilt, tip; }
    public struct AttackDef {
      public uint size, @base;
      public MontageId montage, reaction;
      public IntPtr blade;
      public uint bladeCount;
      public float damage, push;
      public Bool canMove;
    }
    public struct WeaponDef {
      public uint size;
      public WeaponKind kind;
      public Name name;
      public MontageId equip, stow;
      public IntPtr attacks;
      public uint attackCount;
      public Bool equipMoving;
      public Socket inHand, stowed;
      public float length, radius, arrowSpeed, arrowGravity, leastDraw;
      public Vec3 muzzle;
      public float range;
      public uint unused;
    }
    public enum LogLevel : uint { Info, Warning }
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void RunJobFn(IntPtr user, JobId job, uint count);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate IntPtr AllocateFn(IntPtr user, UIntPtr size, UIntPtr alignment);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void DeallocateFn(IntPtr user, IntPtr memory, UIntPtr size, UIntPtr alignment);
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate void LogFn(IntPtr user, LogLevel level, IntPtr message);
    public struct WorldDef {
      public uint size;
      public float tickRate, killDepth;
      public Bool charactersCollide, friendlyFire;
      public uint workerCount;
      public double navigationWork;
      public ulong seed;
      public IntPtr user, runJob, allocate, deallocate, log;
    }
    public struct Tuning {
      public uint size;
      public float height, radius, crouchHeight, walkSpeed, runSpeed, sprintSpeed, crouchSpeed, acceleration, braking,
          airAcceleration, turnRate, stepHeight, maxSlope, gravity, maxFallSpeed, jumpHeight, coyoteTime, jumpBuffer,
          pushMass;
      public MoveTableId moves;
      public float castAbove, castBelow, soleOffset, smoothing, ankleLimit, leftWeight, rightWeight;
      public Bool atRestOnly, offWhileArmed;
      public uint offIn;
    }
    public struct CharacterDef {
      public uint size;
      public float yaw;
      public Point position;
      public float health;
      public uint layers;
      public Name team;
      public IntPtr tuning, weapons;
      public uint weaponCount, unused;
      public MontageId backstep, damaged, dead;
    }
    public enum Gait : uint { Walk, Run, Sprint }
    public struct Input {
      public uint size;
      public Gait gait;
      public Vec2 move, face;
      public Bool crouch, traverse, jump, drop, attack, backstep, draw, hasAim;
      public Point aim;
      public Name equip;
    }
    public enum State : uint {
      Idle, Move, Crouch, Jump, Fall, Roll, Hurdle, Vault, WallVault, Mantle, Climb, Slide, Leap, Hang, Ledge,
          WallCling, Ladder, Montage, External, Equip, Attack, Backstep, Damaged, Warp, Dead, Custom
    }
    public enum Action : uint { None, Equip, Attack, Backstep, Damaged, Warp, Dead }
    public enum GoalStatus : uint { None, Moving, Arrived, OffMesh, NoWay }
    public struct CharacterView {
      public State state;
      public float yaw;
      public Point position;
      public Vec3 velocity, carried;
      public Bool grounded, crouched;
      public BodyId ground;
      public Vec3 groundNormal;
      public uint groundSurface;
      public Point capsuleA, capsuleB;
      public float capsuleRadius, health, fullHealth;
      public Bool holdCamera;
      public Name team, weapon, montage, actionMontage;
      public float montageTime, actionTime;
      public Action action;
      public float draw;
      public PathId path;
      public float pathDistance;
      public GoalStatus goalStatus;
      public Name activity;
      public CharacterId target;
      public ulong refusedOn;
    }
    public struct WarpTarget {
      public Name name;
      public Point position;
      public float yaw;
      public uint unused;
    }
    public struct MontageOptions {
      public uint size;
      public float rate;
      public Name section;
      public IntPtr targets;
      public uint targetCount, unused;
    }
    public struct Damage {
      public uint size;
      public float amount;
      public CharacterId attacker;
      public Vec3 push;
      public Bool reacts;
    }
    public enum Check : uint {
      Obstacle, Angle, Climbable, Row, Top, Gap, Hold, FarSide, Height, Depth, Speed, Distance, Width, Room,
          LandingRoom, LandingFloor, LandingSlope, Headroom, Path, Volume, ObstacleSpeed
    }
    public struct Refusal {
      public Point place;
      public Bool anyMove;
      public Move move;
      public Check check;
      public float measured, limit;
      public uint unused;
    }
    public struct Preview {
      public Bool ready, hasMove;
      public Move move;
      public float seconds;
      public Point end;
      public Refusal refusal;
      public Bool hasObstacle, hasTop;
      public Point foot;
      public Vec3 normal;
      public float distance;
      public BodyId body;
      public Point edge;
      public float height, depth;
    }
    public enum EventKind : uint {
      Jump, Land, HardLanding, MoveStart, MoveEnd, Refusal, MontageStart, MontageEnd, Notify, WindowOpen, WindowClose,
          Teleport, Damage, Footstep, HandPlant, EdgeStart, EdgeEnd, EdgeCancel, VolumeStart, VolumeEnd, RouteFound,
          GoalReached, GoalFailed, Crushed, ActionStart, ActionEnd, Equipped, Hit, Shot, Impact, WarpRefused, Death,
          ModeStart, ModeEnd
    }
    public struct Event {
      public EventKind kind;
      public Bool interrupted;
      public CharacterId character, other;
      public Name name;
      public Point place;
      public float speed, amount;
      public BodyId body;
      public PathId path;
      public VolumeId volume;
      public Refusal refusal;
      public uint surface, unused;
    }
    public struct Arrow {
      public ulong serial;
      public CharacterId shooter;
      public Point position;
      public Vec3 direction, velocity;
      public BodyId body;
      public CharacterId victim;
      public Bool stuck;
      public float age;
    }
    public struct Push {
      public BodyId body;
      public Point place;
      public Vec3 direction;
      public float speed, mostImpulse;
      public uint unused;
    }
    public enum PathStyle : uint { Ledge, WallCling, Ladder }
    public struct PathMontages { public MontageId entry, cycle, exit; }
    public struct PathKindDef {
      public uint size;
      public PathStyle style;
      public Name name;
      public float speed, slideSpeed;
      public PathMontages leftOrUp, rightOrDown;
      public MontageId slide;
      public IntPtr locks;
      public uint lockCount;
      public Bool canSlide;
    }
    public struct PathDef {
      public uint size, pointCount;
      public IntPtr points;
      public Name kind;
      public Vec2 facing;
      public float rungSpacing;
      public uint unused;
    }
    public struct VolumeDef {
      public uint size;
      public float radius;
      public Name type;
      public Point centre;
      public Vec3 sides;
      public float yaw, pitch, roll;
    }
    public struct Goal {
      public uint size;
      public float radius;
      public Point place;
      public Gait gait;
      public Bool parkour;
    }
    public enum Passage : uint { Walk, Squeeze, Move, Jump, Drop, Path, Mode }
    public struct RoutePoint {
      public Point place;
      public PathId path;
      public Passage passage;
      public Move move;
      public Gait gait;
      public float seconds;
    }
    public enum NodeStatus : uint { Idle, Success, Failure, Aborted, Running, Aborting }
    public enum Role : uint { Task, Condition, Service }
    public enum Direction : uint { Input, Output, Both }
    public enum ValueType : uint { Unset, Flag, Integer, Number, Name, Place, Character }
    public struct Value {
      public ValueType type;
      public Bool flag;
      public int integer;
      public float number;
      public Name name;
      public Point place;
      public CharacterId character;
    }
    public struct Port {
      public IntPtr name, preset;
      public ValueType type;
      public Direction direction;
    }
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate NodeStatus NodeFn(IntPtr user, CallId call);
    public struct NodeKind {
      public uint size;
      public Role role;
      public IntPtr name, ports;
      public uint portCount, memory;
      public IntPtr user, tick, abort;
    }
    public struct Attribute { public IntPtr name, text; }
    public struct NodeSource { public IntPtr kind, attributes; public uint attributeCount, depth; }
    public struct TreeDef {
      public uint size, kindCount;
      public IntPtr kinds, builtIn, xml, origin, nodes;
      public uint nodeCount, unused;
    }
    public struct Behavior {
      public uint size;
      public float thinkInterval;
      public TreeId tree;
      public IntPtr patrol;
      public uint patrolCount, unused;
      public Bool loop, reverse;
    }
    public struct NodeView {
      public Text kind, name;
      public uint depth;
      public NodeStatus status;
    }
    public struct Presence {
      public CharacterId id;
      public Point position;
      public Vec3 velocity;
      public float height, radius, health;
      public Name team;
    }
    public struct CallView {
      public CharacterId self;
      public double time;
      public IntPtr memory;
      public Bool starting, aborting;
      public GoalStatus goalStatus;
      public uint unused;
    }
    public enum Bone : uint {
      Pelvis, Spine, Chest, Neck, Head, ClavicleL, UpperArmL, ForearmL, HandL, ClavicleR, UpperArmR, ForearmR, HandR,
          ThighL, ShinL, FootL, ToesL, ThighR, ShinR, FootR, ToesR
    }
    public struct Joint { public int parent, bone; public Transform bind; }
    public struct SkinPoint { public Vec3 position; public int joint; }
    public struct RigDef {
      public uint size, jointCount;
      public IntPtr joints, skin;
      public uint skinCount, unused;
    }
    public struct Contact {
      public Point place;
      public Bool planted;
      public uint surface;
    }
    public struct FootIk {
      public Vec3 offset;
      public Quat rotation;
      public float weight;
    }
    public struct Pose {
      public Point origin;
      public Contact footL, footR, handL, handR;
      public float scale;
      public Vec3 pelvisOffset;
      public FootIk ikL, ikR;
      public float gripL, gripR;
      public Bool hasNock;
      public Vec3 nock;
    }
    public struct WeaponPose { public Name name; public Transform grip; }
    [Flags] public enum Drawing : uint {
      Capsule = 1, Probe = 2, Path = 4, WarpTargets = 8, Holds = 16, Refusal = 32, Ik = 64, Markup = 128, Route = 256,
          Navigation = 512, Sight = 1024, Avoid = 2048, Patrol = 4096, All = 8191
    }
    public struct Line { public Point from, to; public uint colour, unused; }
    public struct Label {
      public Point place;
      public Text text;
      public uint colour, unused;
    }
  }
}
