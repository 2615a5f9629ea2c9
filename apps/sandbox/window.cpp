#include "sandbox/window.hpp"

#include <SDL.h>
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

// Dear ImGui 1.89.3 renamed it.
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <fstream>

#include "render/canvas.hpp"
#include "render/font.hpp"
#include "sandbox/interface.hpp"
#include "traceur/core/enum.hpp"

namespace traceur::sandbox {
namespace {

struct Budget {
  std::string_view name;
  render::Quality quality;
  int samples;
  /// The scene of a larger window is drawn smaller and stretched. Text stays sharp.
  double most_pixels;
};
constexpr EnumTable<Detail, Budget> budgets{{Detail::low, {"low", {512, false}, 0, 854 * 480}},
                                            {Detail::medium, {"medium", {1024, true}, 0, 1920 * 1080}},
                                            {Detail::high, {"high", {2048, true}, 4, 3840 * 2160}}};

/// Milliseconds. Where the driver does not wait for the display, this keeps the loop from spinning.
constexpr Uint32 shortest_frame = 3;

tl::unexpected<Error> cannot_open(std::string_view cause) {
  return fail(fmt::format("cannot open a window: {}. \"traceur render\" draws a scenario without one", cause));
}

Result<> start_sdl() {
  // Ctrl-C is the caller's, and a desktop should keep its compositor and its screen saver.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  // Windows then measures a window in points, as macOS and Wayland do. SDL before 2.24 lacks the hint, and its macro.
  SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
#ifdef __linux__
  // Left to itself, SDL would try Wayland, which prints a complaint of its own, and then draw off the screen.
  const auto is_set = [](const char* name) { return SDL_getenv(name) != nullptr && *SDL_getenv(name) != '\0'; };
  if (!is_set("SDL_VIDEODRIVER") && !is_set("WAYLAND_DISPLAY")) {
    if (!is_set("DISPLAY")) return cannot_open("there is no display");
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
  }
#endif
  if (SDL_Init(SDL_INIT_VIDEO) != 0)
    return cannot_open(fmt::format("the display does not answer ({})", SDL_GetError()));
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (driver == "offscreen" || driver == "dummy") return cannot_open("there is no display");
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // the keyboard is enough if this fails
  return {};
}

glm::ivec2 size_for_display() {
  SDL_Rect room{0, 0, 1280, 720};
  SDL_GetDisplayUsableBounds(0, &room);
  const int width = std::min(std::max(1280, std::min(room.w, room.h * 16 / 9) * 5 / 6), room.w);
  return {width, std::min(width * 9 / 16, room.h)};
}

std::string driver_name() { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }

bool is_software(std::string_view driver) {
  return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
                             [&](const char* word) { return driver.find(word) != std::string_view::npos; });
}

// `size` is in points, and `density` in pixels for each point.
void load_fonts(const render::FontFile& file, float size, float density) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  ImGui::GetIO().FontGlobalScale = size / std::round(size * density);
  // Latin, Greek and Cyrillic, for the names of files.
  static constexpr std::array<ImWchar, 7> letters{0x20, 0x17F, 0x370, 0x4FF, 0x2010, 0x2027, 0};
  const bool readable = std::ifstream(file.path).good();
  for (const float factor : font_sizes) {
    ImFontConfig config;
    config.FontNo = file.index;
    config.SizePixels = std::round(size * factor * density);
    if (!readable ||
        fonts.AddFontFromFileTTF(file.path.c_str(), config.SizePixels, &config, letters.data()) == nullptr) {
      fonts.AddFontDefault(&config);
    }
  }
  ImGui_ImplOpenGL3_DestroyDeviceObjects();
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

}  // namespace

struct Window::Parts {
  SDL_Window* window = nullptr;
  SDL_GLContext context = nullptr;
  bool has_interface = false;
  Budget budget = budgets[Detail::low];
  std::optional<render::Renderer> renderer;
  std::optional<render::Canvas> canvas;
  render::FontFile font;
  /// Of the fonts that are loaded.
  float text_size = 0;
  float density = 0;
  /// Pixels.
  glm::ivec2 size{0};
  Uint32 shown_at = 0;

  ~Parts() {
    if (has_interface) {
      ImGui_ImplOpenGL3_Shutdown();
      ImGui_ImplSDL2_Shutdown();
      ImGui::DestroyContext();
    }
    canvas.reset();
    renderer.reset();
    if (context != nullptr) SDL_GL_DeleteContext(context);
    if (window != nullptr) SDL_DestroyWindow(window);
    SDL_Quit();
  }
};

Window::Window(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Window::Window(Window&&) noexcept = default;
Window::~Window() = default;

Result<Window> Window::open(const Options& options, bool visible) {
  auto parts = std::make_unique<Parts>();
  if (Result<> started = start_sdl(); !started) return tl::unexpected(started.error());
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);  // the canvas has it
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  const glm::ivec2 size = options.size.value_or(size_for_display());
  parts->window =
      SDL_CreateWindow("Traceur", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN | SDL_WINDOW_ALLOW_HIGHDPI);
  if (parts->window != nullptr) parts->context = SDL_GL_CreateContext(parts->window);
  if (parts->context == nullptr) return cannot_open(fmt::format("the display has no OpenGL 3.3 ({})", SDL_GetError()));

  const Detail detail = options.detail.value_or(is_software(driver_name()) ? Detail::low : Detail::high);
  parts->budget = budgets[detail];
  Result<render::Renderer> renderer = render::Renderer::create(parts->budget.quality);
  if (!renderer) return cannot_open(renderer.error().message);
  parts->renderer = std::move(*renderer);
  parts->canvas.emplace(parts->budget.samples);
  if (!visible) return Window(std::move(parts));

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(parts->window, parts->context);
  ImGui_ImplOpenGL3_Init("#version 330 core");
  parts->has_interface = true;
  parts->font = render::find_sans_serif();
  SDL_GL_SetSwapInterval(1);
  SDL_SetWindowMinimumSize(parts->window, smallest_window.x, smallest_window.y);
  SDL_ShowWindow(parts->window);
  return Window(std::move(parts));
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(parts_->window, title.c_str()); }

render::Renderer& Window::renderer() { return *parts_->renderer; }

std::string Window::description() const { return fmt::format("{} detail on {}", parts_->budget.name, driver_name()); }

void Window::begin_frame(Controls& controls) {
  ImGuiIO& io = ImGui::GetIO();
  std::vector<SDL_Event> events;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) ImGui_ImplSDL2_ProcessEvent(&events.emplace_back(event));
  const SDL_bool relative = controls.mouse_locked() ? SDL_TRUE : SDL_FALSE;
  if (SDL_GetRelativeMouseMode() != relative) SDL_SetRelativeMouseMode(relative);
  // An input method would take the keys that steer.
  if (io.WantTextInput != (SDL_IsTextInputActive() == SDL_TRUE))
    (io.WantTextInput ? SDL_StartTextInput : SDL_StopTextInput)();
  constexpr ImGuiConfigFlags no_pointer = ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
  io.ConfigFlags = controls.mouse_locked() ? no_pointer : 0;

  SDL_GL_GetDrawableSize(parts_->window, &parts_->size.x, &parts_->size.y);
  parts_->size = glm::max(parts_->size, 1);
  // ImGui lays out and picks in the window's points, as the mouse moves. Only the scene and the glyphs are in pixels.
  glm::ivec2 points;
  SDL_GetWindowSize(parts_->window, &points.x, &points.y);
  const float density = static_cast<float>(parts_->size.y) / static_cast<float>(std::max(points.y, 1));
  if (const float text_size = text_size_for(points); text_size != parts_->text_size || density != parts_->density) {
    parts_->text_size = text_size;
    parts_->density = density;
    load_fonts(parts_->font, text_size, density);
    set_style(text_size);
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // This back end asks for the pointer's place on the desktop, which SDL lets go stale when the pointer is warped.
  glm::ivec2 pointer;
  SDL_GetMouseState(&pointer.x, &pointer.y);
  if (SDL_GetMouseFocus() != nullptr) io.MousePos = im(Vec2(pointer));
#endif
  // Keys belong to a text field until it has closed; the mouse, to whatever it is over by now.
  const bool was_typing = io.WantTextInput;
  ImGui::NewFrame();
  for (const SDL_Event& event : events) controls.handle(event, {was_typing || io.WantTextInput, io.WantCaptureMouse});
}

Result<> Window::draw(const render::Frame& frame) {
  ImGui::Render();
  const glm::ivec2 size = parts_->size;
  const double scale = std::min(std::sqrt(parts_->budget.most_pixels / size.x / size.y), 1.0);
  const glm::ivec2 drawn = glm::max(glm::ivec2(glm::round(glm::dvec2(size) * scale)), 1);
  if (!parts_->canvas->bind(drawn.x, drawn.y)) {
    return fail(fmt::format("the OpenGL driver has no room for a window of {}x{}; try --detail low", size.x, size.y));
  }
  renderer().draw(frame, drawn.x, drawn.y);
  parts_->canvas->resolve();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, drawn.x, drawn.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                    drawn == size ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  return {};
}

render::Image Window::picture() const { return render::read_pixels(parts_->size.x, parts_->size.y); }

void Window::show() {
  SDL_GL_SwapWindow(parts_->window);
  const Uint32 spent = SDL_GetTicks() - parts_->shown_at;
  if (spent < shortest_frame) SDL_Delay(shortest_frame - spent);
  parts_->shown_at = SDL_GetTicks();
}

}  // namespace traceur::sandbox
