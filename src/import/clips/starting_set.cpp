// Guesses from their names what a file's clips are for.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "formats/input_file.hpp"
#include "formats/toml_text.hpp"
#include "formats/toml_value.hpp"
#include "import/clips/bake.hpp"
#include "import/clips/clip_report.hpp"

namespace traceur::io {
namespace {

namespace fs = std::filesystem;
using WordList = std::vector<std::string>;

// A clip suits a slot if its name has a word from each group, and no other word but plain ones. Groups are parted by
// spaces, and their words by bars. One in brackets may be missing.
struct Guess {
  std::string_view slot;
  std::string_view pattern;
};

constexpr std::string_view plain_words =
    "loop|looping|cycle|fwd|forward|forwards|f|rm|root|motion|in|place|ip|anim|animation|a|b|c|light|standard|normal|"
    "default|base|mixamo|com|clip|take|standing|to|the";

// A clip serves only the first slot that takes it.
constexpr std::array guesses{
    Guess{"idle", "idle|stand [breathing]"},
    Guess{"walk", "walk|walking"},
    Guess{"walk_back", "walk|walking back|backward|backwards|bwd"},
    Guess{"walk_left", "walk|walking [strafe] left|l"},
    Guess{"walk_right", "walk|walking [strafe] right|r"},
    Guess{"run", "run|running|jog|jogging"},
    Guess{"run_back", "run|running|jog back|backward|backwards|bwd"},
    Guess{"run_left", "run|running|jog|strafe [strafe] left|l"},
    Guess{"run_right", "run|running|jog|strafe [strafe] right|r"},
    Guess{"sprint", "sprint|sprinting"},
    Guess{"crouch_idle", "crouch|crouched|crouching idle"},
    Guess{"crouch_walk", "crouch|crouched|crouching|sneak|sneaking [walk|walking]"},
    Guess{"fall", "fall|falling [idle]"},
    Guess{"jump", "jump|jumping [start|up]"},
    Guess{"land", "land|landing [jump]"},
    Guess{"hard_land", "land|landing hard|heavy"},
    Guess{"roll", "roll|rolling [falling|landing]"},
    Guess{"slide", "slide|sliding [running]"},
    Guess{"hurdle", "hurdle"},
    Guess{"vault", "vault [over|box]"},
    Guess{"mantle", "mantle"},
    Guess{"ladder_idle", "ladder idle"},
    Guess{"ladder_up", "ladder climb|climbing|up [up]"},
    Guess{"ladder_down", "ladder [climb|climbing] down"},
    Guess{"ladder_enter_foot", "ladder bottom|foot mount|enter"},
    Guess{"ladder_exit_head", "ladder top|head dismount|exit"},
    Guess{"climb", "climb|climbing [up] [wall|ledge]"},
    Guess{"sword_1", "sword|slash|melee [attack|slash] [h] [chop]"},
    Guess{"sword_2", "slash|melee [attack] [h] [slice] [diagonal]"},
    Guess{"sword_3", "slash|melee [attack] [h] [slice] [horizontal]"},
    Guess{"backstep", "backstep|dodge [back|backward]"},
    Guess{"damaged", "hit|hurt|damaged [chest|react|reaction]"},
    Guess{"dead", "death|die|dying|dead"},
};

// In lower case, parted at anything but a letter and wherever a capital starts one.
WordList words_of(std::string_view name) {
  WordList words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto letter = static_cast<unsigned char>(name[i]);
    const bool starts =
        std::isupper(letter) != 0 && i > 0 && std::islower(static_cast<unsigned char>(name[i - 1])) != 0;
    if ((std::isalpha(letter) == 0 || starts) && !words.back().empty()) words.emplace_back();
    if (std::isalpha(letter) != 0) words.back() += static_cast<char>(std::tolower(letter));
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool is_among(const std::string& word, std::string_view choices) {
  return fmt::format("|{}|", choices).find(fmt::format("|{}|", word)) != std::string::npos;
}

bool suits(WordList words, std::string_view pattern) {
  while (!pattern.empty()) {
    const std::string_view group = pattern.substr(0, pattern.find(' '));
    pattern.remove_prefix(std::min(group.size() + 1, pattern.size()));
    const bool optional = group.front() == '[';
    const std::string_view choices = optional ? group.substr(1, group.size() - 2) : group;
    const auto found = std::ranges::find_if(words, [&](const std::string& word) { return is_among(word, choices); });
    if (found == words.end() && !optional) return false;
    if (found != words.end()) words.erase(found);
  }
  return std::ranges::all_of(words, [](const std::string& word) { return is_among(word, plain_words); });
}

class Guesser {
 public:
  explicit Guesser(const ClipFile& file) : file_(file), used_(file.names().size()) {}

  // The line for that slot, or nothing.
  std::string line_for(const Guess& guess) {
    const auto slot = std::ranges::find(slots(), Name(guess.slot), &Slot::name);
    std::optional<std::size_t> best;
    for (std::size_t take = 0; slot != slots().end() && take < used_.size(); ++take) {
      const Vec2 span = file_.span(take);
      if (used_[take] || span.y - span.x < 0.07F || span.y > longest || !suits(words_for(take), guess.pattern))
        continue;
      const Capture capture = file_.capture(take, span);
      const Result<Baked> baked = bake(*slot, capture, {});
      if (!baked || !is_faster(guess.slot, baked->clip)) continue;
      // Of two versions of a clip, the one with root motion says more.
      if (!best || !capture.root.empty()) std::tie(best, speed_) = std::pair(take, glm::length(baked->clip.velocity));
      if (!capture.root.empty()) break;
    }
    if (!best) return {};
    if (is_in_order(guess.slot)) fastest_ = speed_;
    used_[*best] = true;
    return fmt::format("{} = {}\n", guess.slot, quoted_string(file_.names()[*best]));
  }

  bool used(std::size_t take) const { return used_[take]; }

 private:
  /// Seconds. A longer take needs cutting first.
  static constexpr float longest = 30;

  static bool is_in_order(std::string_view slot) { return slot == "walk" || slot == "run" || slot == "sprint"; }
  bool is_faster(std::string_view slot, const Clip& clip) const {
    return !is_in_order(slot) || glm::length(clip.velocity) > 1.05F * fastest_;
  }
  // A file with one clip, whose name says nothing, is named for it.
  WordList words_for(std::size_t take) const {
    const WordList words = words_of(file_.names()[take]);
    return suits(words, "") && used_.size() == 1 ? words_of(file_.hierarchy().file.stem().string()) : words;
  }

  const ClipFile& file_;
  std::vector<bool> used_;
  float speed_ = 0;
  float fastest_ = 0;
};

}  // namespace

std::string starting_set(const ClipFile& file, const fs::path& set_file) {
  std::string text = fmt::format(
      "# A Traceur animation set. A character uses it with: animations = \"this-file.toml\"\n"
      "# Each line puts a clip in place of a built-in motion; \"traceur inspect this-file.toml\" says what is made of "
      "it.\n"
      "# To cut or change a clip, write a table: climb = {{ clip = \"Take 1\", from = 14.5, to = 17, rate = 1.5 }}\n"
      "version = {}\nfile = {}\n\n",
      format_version, path_text(file.hierarchy().file, set_file));
  Guesser guesser(file);
  for (const Guess& guess : guesses) text += guesser.line_for(guess);

  std::string line = "\n# The motions that a clip can replace:";
  for (const Slot& slot : slots()) {
    if (line.size() + slot.name.view().size() > 110) text += std::exchange(line, "\n#");
    line.append(" ").append(slot.name.view());
  }
  text += line + "\n";
  std::string unused;
  for (std::size_t take = 0; take < file.names().size(); ++take) {
    if (!guesser.used(take)) unused += fmt::format("#   {}\n", quoted_string(file.names()[take]));
  }
  return unused.empty() ? text : text + "\n# The file's other clips:\n" + unused;
}

}  // namespace traceur::io
