// A server and a client in one process, joined by a link that is slow and loses packets. The client answers its player
// at once, guesses what the other player does, and rolls back when the server knows better. See
// docs/reference/world.md.
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <map>
#include <traceur/backends/mesh_scene.hpp>
#include <traceur/world/world.hpp>

namespace {

using traceur::Input;
using Tick = std::uint64_t;
using Bytes = std::vector<std::byte>;

constexpr Tick delay = 9;  // 150 ms each way
constexpr float loss = 0.2F;
constexpr Tick last_tick = 600;
// The client runs ahead, so that an input usually reaches the server before its tick.
constexpr Tick lead = delay + 2;

template <typename T>
T must(traceur::Result<T> result) {
  if (!result) {
    std::fprintf(stderr, "%s\n", result.error().message.c_str());
    std::exit(1);
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <typename Packet>
class Link {
 public:
  explicit Link(std::uint64_t seed) : random_(seed) {}

  void send(Tick now, Packet packet) {
    if (random_.chance(loss)) {
      ++lost;
    } else {
      under_way_.emplace_back(now + delay, std::move(packet));
    }
  }
  std::optional<Packet> receive(Tick now) {
    if (under_way_.empty() || under_way_.front().first > now) return std::nullopt;
    Packet packet = std::move(under_way_.front().second);
    under_way_.pop_front();
    return packet;
  }

  int lost = 0;

 private:
  traceur::Random random_;
  std::deque<std::pair<Tick, Packet>> under_way_;
};

/// By the tick that each is given after.
using Inputs = std::map<Tick, Input>;
struct Update {
  Tick tick = 0;
  Bytes world;
};

/// What both ends set up, from the same definitions.
struct Game {
  explicit Game(const traceur::Scene& scene)
      : world(must(traceur::World::create(scene))),
        hero(must(world.spawn({.weapons = traceur::default_weapons()}))),
        rival(must(world.spawn({.position = {1, 0, 12}, .team = "rivals", .weapons = traceur::default_weapons()}))) {}

  /// With no input for this tick, the hero keeps its last.
  void step(const Inputs& inputs) {
    if (const auto input = inputs.find(world.tick()); input != inputs.end()) must(world.set_input(hero, input->second));
    world.step();
  }

  traceur::World world;
  traceur::CharacterId hero;
  traceur::CharacterId rival;
};

// Runs over the box, and swings at whoever is there.
Input player_at(Tick tick) {
  if (tick < 150) return {.move = {0, 1}, .traverse = true};
  return {.face = {0, 1}, .attack = tick < 450 && tick % 50 == 0, .equip = tick == 150 ? "sword" : ""};
}

// Only the server hears this player, who stalks the other until it is tired.
Input rival_in(const Game& game) {
  const Tick tick = game.world.tick();
  const traceur::Vec3 way(game.world.character(game.hero)->motion.position -
                          game.world.character(game.rival)->motion.position);
  if (tick < 100 || tick >= 450) return {};
  return {.move = glm::length(way) > 1.2F ? traceur::Vec2(way.x, way.z) : traceur::Vec2(0.0F),
          .gait = traceur::Gait::walk,
          .attack = tick % 130 == 0,
          .equip = tick == 100 ? "sword" : ""};
}

class Client {
 public:
  explicit Client(const traceur::Scene& scene) : game(scene) {
    must(game.world.set_posing(game.hero, traceur::Posing{}));
  }

  void predict() {
    guesses_[game.world.tick()] = {game.world.snapshot(), game.world.save()};
    game.step(inputs);
  }

  void correct(const Update& update) {
    const Tick now = game.world.tick();
    const auto guess = guesses_.find(update.tick);
    if (guess == guesses_.end()) return;
    if (guess->second.bytes != update.world) {
      must(game.world.restore(guess->second.with_poses));
      must(game.world.load(update.world));
      while (game.world.tick() < now) predict();
      ++rollbacks;
    }
    guesses_.erase(guesses_.begin(), guess);
    inputs.erase(inputs.begin(), inputs.lower_bound(update.tick));
  }

  Game game;
  /// Those that the server has yet to play. Each packet repeats them all, so one that is lost costs little.
  Inputs inputs;
  int rollbacks = 0;

 private:
  struct Guess {
    traceur::Snapshot with_poses;
    Bytes bytes;
  };
  std::map<Tick, Guess> guesses_;
};

}  // namespace

int main() {
  traceur::Mesh level;
  level.add_box({{-10, -1, -10}, {10, 0, 20}});
  level.add_box({{-2, 0, 4}, {2, 1, 5}});
  traceur::MeshScene scene;
  must(scene.add_body(level));

  Game server(scene);
  Inputs heard;
  Client client(scene);
  Link<Inputs> up(1);
  Link<Update> down(2);
  for (Tick now = 0; now < last_tick + lead; ++now) {
    while (const auto update = down.receive(now)) client.correct(*update);
    if (now < last_tick) {
      client.inputs[now] = player_at(now);
      client.predict();
      up.send(now, client.inputs);
    }

    while (auto inputs = up.receive(now)) heard.merge(*inputs);
    if (now < lead) continue;
    must(server.world.set_input(server.rival, rival_in(server)));
    server.step(heard);
    if (server.world.tick() % 3 == 0) down.send(now, {server.world.tick(), server.world.save()});
  }

  std::printf("%d packets lost, %d rollbacks\n", up.lost + down.lost, client.rollbacks);
  for (const Game* game : {&server, &client.game}) {
    const traceur::CharacterView hero = *game->world.character(game->hero);
    std::printf("%s: z = %.3f, health %.0f against %.0f\n", game == &server ? "server" : "client",
                hero.motion.position.z, hero.health, game->world.character(game->rival)->health);
  }
  const bool agree = server.world.save() == client.game.world.save();
  std::puts(agree ? "they agree, bit for bit" : "they differ");
  return agree ? 0 : 1;
}
