// Reads the names of bones, in whatever style: "mixamorig:LeftUpLeg", "thigh_l", "DEF-thigh.L", "Bip01 L Thigh".
#include <algorithm>
#include <tuple>

#include "import/rig/bone_search.hpp"
#include "traceur/pose/limbs.hpp"

namespace traceur::io {
namespace {

using Vocabulary = std::vector<std::string_view>;

bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }

// In lower case, without digits. A word ends at anything but a letter, and where the case changes.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char letter = name[i];
    if (!is_upper(letter) && !is_lower(letter)) continue;
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool leads_word = is_upper(letter) && (is_lower(before) || (i + 1 < name.size() && is_lower(name[i + 1])));
    if (leads_word || (!is_upper(before) && !is_lower(before))) words.emplace_back();
    words.back() += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return words;
}

struct BoneName {
  /// 0 for the left and 1 for the right.
  std::optional<std::size_t> side;
  /// All but the side's.
  std::vector<std::string> words;

  explicit BoneName(std::string_view name) {
    // A namespace may hold anything.
    if (const std::size_t end = name.find_last_of(":|"); end != name.npos) name.remove_prefix(end + 1);
    for (std::string word : words_of(name)) {
      for (const std::size_t which : sides) {
        const std::string_view whole = which == 0 ? "left" : "right";
        const std::size_t at = word == whole.substr(0, 1) ? 0 : word.find(whole);
        if (at == word.npos) continue;
        side = which;
        if (at > 0) words.push_back(word.substr(0, at));
        word.erase(0, at + whole.size());
      }
      if (!word.empty()) words.push_back(std::move(word));
    }
  }

  bool has_any(const Vocabulary& vocabulary) const {
    return std::ranges::find_first_of(words, vocabulary) != words.end();
  }

  // How many words are left over, if a run of them spells `term`.
  std::optional<std::size_t> spells(std::string_view term) const {
    for (std::size_t first = 0; first < words.size(); ++first) {
      std::string run;
      for (std::size_t last = first; last < words.size() && run.size() < term.size(); ++last) {
        if ((run += words[last]) == term) return words.size() - (last - first + 1);
      }
    }
    return std::nullopt;
  }
};

class NameReader {
 public:
  explicit NameReader(const NodeTree& tree) : tree_(tree) {
    const Vocabulary helpers{"ik",     "ctrl",  "ctl",    "control", "pole",   "target", "twist", "roll",
                             "tweak",  "mch",   "end",    "leaf",    "nub",    "tip",    "top",   "slot",
                             "socket", "prop",  "weapon", "hair",    "finger", "thumb",  "index", "middle",
                             "ring",   "pinky", "little", "share",   "helper", "pad",    "armor", "corrective"};
    for (const Node& node : tree.nodes) names_.emplace_back(node.name);
    // A word that most bones have is a prefix, whatever it means.
    Vocabulary telling;
    for (const std::string_view word : helpers) {
      const auto count = std::ranges::count_if(names_, [&](const BoneName& name) { return name.has_any({word}); });
      if (3 * count < 2 * tree.size()) telling.push_back(word);
    }
    for (int node = 0; node < tree.size(); ++node) {
      const bool is_skinned_mesh = tree.nodes[node].has_mesh() && tree.has_skin && tree.masses[node] == 0;
      taken_.push_back(is_skinned_mesh || names_[node].has_any(telling));
    }
  }

  // The terms that could also mean another bone come last, and those bones are taken first.
  BoneMap read() {
    BoneMap map;
    map[Bone::pelvis] = take({"hips", "pelvis", "hip"}, std::nullopt);
    map[Bone::head] = take({"head"}, std::nullopt);
    for (const std::size_t side : sides) {
      const Chain upper = chain_of(arm(side));
      map[upper.end] = take({"hand", "wrist"}, side);
      map[upper.middle] = take({"forearm", "lowerarm", "lowarm", "armlower", "elbow"}, side);
      map[upper.root] = take({"upperarm", "uparm", "armupper", "arm", "shldr", "shoulder"}, side);
      map[bone_parents[upper.root]] = take({"clavicle", "collar", "shoulder", "clav"}, side);
      const Chain lower = chain_of(leg(side));
      map[toes_of(side)] = take({"toebase", "toes", "ball", "toe"}, side);
      map[lower.end] = take({"foot", "ankle"}, side);
      map[lower.root] = take({"thigh", "upleg", "upperleg", "legupper"}, side);
      map[lower.middle] = take({"shin", "calf", "lowerleg", "lowleg", "leglower", "knee", "leg"}, side);
      if (map[lower.root] == no_joint) map[lower.root] = take({"leg", "hip"}, side);
      for (const Chain chain : {upper, lower}) drop_if_out_of_order(chain, map);
      // "ball" may be anything.
      if (const int toes = map[toes_of(side)]; toes != no_joint && !follows(toes, map[lower.end])) {
        map[toes_of(side)] = no_joint;
      }
    }
    return map;
  }

 private:
  bool follows(int node, int ancestor) const { return ancestor != no_joint && tree_.is_within(node, ancestor); }

  // The best node for a bone: one that moves skin, by the earliest term, with the fewest other words.
  int take(const Vocabulary& terms, std::optional<std::size_t> side) {
    int best = no_joint;
    std::tuple<int, std::size_t, bool, std::size_t> least;
    for (int node = 0; node < tree_.size(); ++node) {
      if (taken_[node] || names_[node].side != side) continue;
      const int idleness = tree_.nodes[node].weight > 0 ? 0 : tree_.masses[node] > 0 ? 1 : 2;
      for (std::size_t term = 0; term < terms.size(); ++term) {
        const std::optional<std::size_t> spare = names_[node].spells(terms[term]);
        if (!spare) continue;
        const std::tuple rank(idleness / 2, term, idleness > 0 || (!tree_.has_skin && !names_[node].has_any({"def"})),
                              *spare);
        if (best == no_joint || rank < least) std::tie(best, least) = std::pair(node, rank);
      }
    }
    if (best == no_joint) return best;
    // With it go its further segments, such as "DEF-forearm.L.001".
    for (int node = 0; node < tree_.size(); ++node) {
      if (names_[node].side == side && names_[node].words == names_[best].words) taken_[node] = true;
    }
    return best;
  }

  // As with "leg_1" and "leg_2", which say nothing of which is which.
  void drop_if_out_of_order(Chain chain, BoneMap& map) const {
    const bool wrong = (map[chain.root] != no_joint && follows(map[chain.root], map[chain.middle])) ||
                       (map[chain.middle] != no_joint && follows(map[chain.middle], map[chain.end]));
    const bool vague =
        map[chain.middle] != no_joint && map[chain.root] == no_joint && names_[map[chain.middle]].has_any({"leg"});
    if (wrong || vague) map[chain.root] = map[chain.middle] = no_joint;
  }

  const NodeTree& tree_;
  std::vector<BoneName> names_;
  std::vector<bool> taken_;
};

}  // namespace

BoneMap bones_by_name(const NodeTree& tree) { return NameReader(tree).read(); }

bool is_named_for_trunk(std::string_view name) {
  return BoneName(name).has_any({"spine", "chest", "upperchest", "neck", "torso", "back", "abdomen", "waist"});
}

}  // namespace traceur::io
