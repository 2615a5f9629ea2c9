// These run the real program, and open its page in a real browser.
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "cli/shell.hpp"
#include "traceur/backends/mesh_scene.hpp"

namespace traceur::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

const std::string material = R"(</bdi><img/src=x/onerror=alert(1)><script>&amp;"'{0}é)";
const std::string level_file = "<i>&\xFF.obj";

// A deck 4 m above the ground and half over it, with a hurdle and a wall that is just too high. Nothing fences it in.
std::string deck_obj() {
  Mesh mesh;
  mesh.add_box({{-7, -5, -7}, {7, -4, 7}});
  mesh.add_box({{-5, -0.3, -5}, {5, 0, 5}});
  mesh.add_box({{-2, 0, 0}, {2, 0.6, 0.3}});
  mesh.add_box({{-5, 0, 3}, {5, 2.64, 5}});
  std::ostringstream obj;
  obj << "mtllib deck.mtl\nusemtl " << material << '\n';
  for (const Point vertex : mesh.vertices) obj << "v " << vertex.x << ' ' << vertex.y << ' ' << vertex.z << '\n';
  for (const auto& [a, b, c] : mesh.triangles) obj << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
  return obj.str();
}

class AuditCommand : public Shell {
 protected:
  void SetUp() override {
    Shell::SetUp();
    put(level_file, deck_obj());
    put("deck.mtl", "newmtl " + material + "\nKd 1 1 1\n");
    put("slab.obj", "v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf 1 2 3 4\n");
    setenv("LEVEL", level_file.c_str(), 1);
  }

  int audit(const std::string& arguments) { return traceur("audit " + arguments); }
};

TEST_F(AuditCommand, PrintsJsonAndWritesScenariosThatRun) {
  ASSERT_EQ(audit("\"$LEVEL\" --from -1,0.5,-3 --json"), 0) << err;
  const Json json = Json::parse(out);
  EXPECT_EQ(json["level"].dump(), "\"<i>&\uFFFD.obj\"");
  EXPECT_NEAR(json["starts"][0]["place"][1].get<double>(), 0, 0.01);
  EXPECT_EQ(json["counts"]["trap"].get<int>(), 1);
  EXPECT_EQ(json["counts"]["escape"].get<int>(), 1);
  for (const Json& finding : json["findings"]) EXPECT_EQ(finding["surface"].get<std::string>(), material);
  const Json& miss = json["findings"][2];
  EXPECT_EQ(miss["id"].get<std::string>(), "near_miss-1");
  EXPECT_NEAR(miss["measured"].get<double>() - miss["limit"].get<double>(), 0.04, 0.002);
  EXPECT_THAT(contents("traceur-audit.html"), testing::StartsWith("<!DOCTYPE html>"));
  put("deck.obj", deck_obj());
  ASSERT_EQ(audit("deck.obj --from -1,0,-3 --scenarios shown/here"), 0) << err;
  ASSERT_EQ(shell("\"$TRACEUR\" run shown/here/near_miss-1.toml --explain"), 0) << err;
  EXPECT_THAT(out, HasSubstr("no climb: the top is 2.64 m high"));
}

TEST_F(AuditCommand, FailsOnlyOnTheKindsThatWereNamed) {
  EXPECT_EQ(audit("slab.obj --from 0,0,0 --fail-on trap,near_miss"), 0) << err;
  EXPECT_EQ(audit("slab.obj --from 0,0,0 --fail-on trap,escape --out failed.html"), 1) << err;
  EXPECT_THAT(out, HasSubstr("escape-1: "));
  EXPECT_THAT(contents("failed.html"), HasSubstr("escape-1"));
}

TEST_F(AuditCommand, RefusesBadUsageAndWritesNothing) {
  const std::string slab = contents("slab.obj");
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"slab.obj", "slab.obj: it marks no start"},
           {"slab.obj --from 1,2", "--from needs X,Y,Z"},
           {"slab.obj --from nan,0,0", "--from needs X,Y,Z"},
           {"slab.obj --from 9,0,0", "slab.obj: cannot start at (9.00, 0.00, 0.00): there is no floor"},
           {"slab.obj --from 0,0,0 --fail-on traps", "and has \"traps\""},
           {"slab.obj --from 0,0,0 --out slab.obj", "would replace a file"},
           {"slab.obj --from 0,0,0 --out no/such/page.html", "no/such/page.html"},
           {"slab.obj --from 0,0,0 --out - --json", "--out must name a file"},
           {"slab.obj --from 0,0,0 --scenarios slab.obj", "needs a folder"},
           {"gone.obj --from 0,0,0", "gone.obj"}}) {
    EXPECT_EQ(audit(arguments), 2) << arguments;
    EXPECT_THAT(err, HasSubstr(cause));
    EXPECT_EQ(file_count(), 5) << arguments;
  }
  EXPECT_EQ(contents("slab.obj"), slab);
}

// It holds the page in a frame, uses it as a reader would, and leaves what it saw in its own body.
const std::string reader = R"(<!DOCTYPE html><meta charset="utf-8"><body>
<iframe src="page.html" width="1200" height="700"></iframe><script>
onload = async () => {
  const page = frames[0].document, one = css => page.querySelector(css), all = css => [...page.querySelectorAll(css)];
  const shown = css => all(css).filter(element => element.getClientRects().length > 0).length;
  const hides = (control, css) => { const before = shown(css); one(control).click(); return before > 0 && !shown(css) };
  const within = (element, pane) => {
    const a = element.getBoundingClientRect(), b = pane.getBoundingClientRect();
    return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  };
  const seen = {
    title: one('h1 bdi').textContent, surface: one('#trap-1 bdi').textContent,
    strays: all('script, img, bdi *').length,
    dangling: all('a').filter(link => !page.getElementById(link.hash.slice(1))).length,
    fits: all('.pin').every(pin => within(pin, one('main'))),
    heights: all('.height').map(label => label.textContent),
  };
  const relief = new Image();
  await new Promise(done => { relief.onload = relief.onerror = done; relief.src = one('image').href.baseVal });
  seen.relief = relief.naturalWidth;
  one('#zoom8').click();
  const was_far = !within(one('#at-near_miss-1'), one('main'));
  one('#near_miss-1 a').click();
  seen.list_leads_to_map = was_far && one(':target').id == 'at-near_miss-1' && within(one(':target'), one('main'));
  one('#at-hurdle-1').click();
  seen.map_leads_to_list = one(':target').id == 'hurdle-1' && within(one(':target'), one('nav'));
  seen.filters_by_move = hides('#show-hurdle', '.hurdle') && shown('.roll') > 0;
  seen.filters_by_kind = hides('#show-escape', '.escape') && shown('.pin.trap') == 1;
  seen.cuts = hides('#cut0', '.pin.near_miss') && shown('.pin.trap') == 1 && shown('image') == 1;
  document.body.textContent = 'SEEN' + encodeURIComponent(JSON.stringify(seen)) + 'SEEN';
};
</script>)";

TEST_F(AuditCommand, ThePageWorksInABrowser) {
  if (shell("command -v chromium") != 0) GTEST_SKIP() << "there is no chromium";
  ASSERT_EQ(audit("\"$LEVEL\" --from -1,0,-3 --out page.html"), 0) << err;
  put("reader.html", reader);
  // It will not start as root with its sandbox on.
  ASSERT_EQ(shell(std::string("timeout 200 chromium ") + (geteuid() == 0 ? "--no-sandbox " : "") +
                  "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
                  "--disable-component-update --disable-sync --host-resolver-rules='MAP * ~NOTFOUND' "
                  "--user-data-dir=profile --allow-file-access-from-files --virtual-time-budget=5000 "
                  "--dump-dom reader.html"),
            0)
      << err;
  const std::size_t begin = out.find("<body>SEEN");
  ASSERT_NE(begin, std::string::npos) << err;
  std::string text;
  for (std::size_t at = begin + 10; at < out.rfind("SEEN"); at += out[at] == '%' ? 3 : 1)
    text += out[at] == '%' ? static_cast<char>(std::stoi(out.substr(at + 1, 2), nullptr, 16)) : out[at];
  const Json seen = Json::parse(text);
  EXPECT_EQ(seen["title"].get<std::string>(), "<i>&\uFFFD.obj");
  EXPECT_EQ(seen["surface"].get<std::string>(), material);
  EXPECT_EQ(seen["strays"].get<int>(), 0);
  EXPECT_EQ(seen["dangling"].get<int>(), 0);
  EXPECT_GT(seen["relief"].get<int>(), 500);
  EXPECT_THAT(seen["heights"].get<std::vector<std::string>>(), testing::Contains("-4.0"));
  for (const char* key :
       {"fits", "list_leads_to_map", "map_leads_to_list", "filters_by_move", "filters_by_kind", "cuts"}) {
    EXPECT_TRUE(seen[key].get<bool>()) << key;
  }
}

}  // namespace
}  // namespace traceur::test
