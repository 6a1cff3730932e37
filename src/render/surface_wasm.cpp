#include "render/surface_wasm.hpp"

#include <stdexcept>

#include "render/label_places.hpp"

namespace la {
namespace {

constexpr std::size_t kMaxLettering = 256;
constexpr int kChannels = 4;
// More labels than this crowd a stage wherever they are put.
constexpr std::size_t kMaxKeptClear = 64;
// In sizes of the type: the blank edge of a text's bitmap, and how far a label may move.
constexpr double kMargin = 0.12;
constexpr double kLabelReach = 2.5;

int nearest(double value) { return static_cast<int>(std::lround(value)); }

}  // namespace

std::unique_ptr<Surface> Surface::openWebGl(Typesetter typesetter) {
  if (SDL_WasInit(SDL_INIT_VIDEO) != 0 || SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return nullptr;
  std::unique_ptr<Surface> surface(new Surface(std::move(typesetter)));
  SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengles2");
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  surface->window_ = SDL_CreateWindow(nullptr, 0, 0, 1, 1, SDL_WINDOW_OPENGL);
  if (surface->window_ == nullptr) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return nullptr;
  }
  surface->renderer_ = SDL_CreateRenderer(surface->window_, -1, SDL_RENDERER_ACCELERATED);
  return surface->renderer_ != nullptr ? std::move(surface) : nullptr;
}

std::unique_ptr<Surface> Surface::openSoftware(Typesetter typesetter) {
  return std::unique_ptr<Surface>(new Surface(std::move(typesetter)));
}

Surface::~Surface() {
  closeRenderer();
  if (window_ == nullptr) return;
  SDL_DestroyWindow(window_);
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void Surface::closeRenderer() {
  forgetLettering();
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  SDL_FreeSurface(memory_);
  renderer_ = nullptr;
  memory_ = nullptr;
  width_ = height_ = 0;
}

void Surface::resize(int width, int height) {
  if (width == width_ && height == height_) return;
  if (window_ != nullptr) {
    SDL_SetWindowSize(window_, width, height);
    SDL_RenderSetViewport(renderer_, nullptr);
  } else {
    closeRenderer();
    memory_ = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
    if (memory_ != nullptr) renderer_ = SDL_CreateSoftwareRenderer(memory_);
    if (renderer_ == nullptr) throw std::runtime_error(std::string("cannot draw: ") + SDL_GetError());
  }
  width_ = width;
  height_ = height;
}

void Surface::forgetLettering() {
  for (const auto& [key, lettering] : lettering_) {
    if (lettering.texture != nullptr) SDL_DestroyTexture(lettering.texture);
  }
  lettering_.clear();
}

// Whole texts are kept rather than single glyphs, so that the browser can kern them and place their accents.
const Surface::Lettering& Surface::letter(const Text& text, double size) {
  const std::string key = std::to_string(nearest(4 * size)) + (text.italic ? 'i' : 'r') + text.text;
  if (const auto found = lettering_.find(key); found != lettering_.end()) return found->second;
  if (lettering_.size() >= kMaxLettering) forgetLettering();
  const Bitmap bitmap = typesetter_(text, size);
  Lettering made{nullptr, bitmap.width, bitmap.height};
  if (!bitmap.pixels.empty()) {
    made.texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, made.width,
                                     made.height);
  }
  if (made.texture != nullptr) {
    SDL_UpdateTexture(made.texture, nullptr, bitmap.pixels.data(), kChannels * made.width);
    SDL_SetTextureBlendMode(made.texture, SDL_BLENDMODE_BLEND);
  }
  return lettering_[key] = made;
}

void Surface::paintMesh(const Mesh& mesh, double scale) {
  const Rect& area = mesh.clip();
  const SDL_Rect clip{nearest(scale * area.left), nearest(scale * area.top), nearest(scale * area.width()),
                      nearest(scale * area.height())};
  SDL_RenderSetClipRect(renderer_, &clip);
  // The software renderer truncates a vertex to a whole pixel, and this makes that a rounding.
  const float bias = memory_ != nullptr ? 0.5F : 0.0F;
  const auto factor = static_cast<float>(scale);
  vertices_.clear();
  for (const auto& [x, y, color, depth] : mesh.vertices()) {
    vertices_.push_back({{factor * x + bias, factor * y + bias}, {color.r, color.g, color.b, color.a}, {}});
  }
  if (!mesh.indices().empty()) {
    SDL_RenderGeometry(renderer_, nullptr, vertices_.data(), static_cast<int>(vertices_.size()),
                       mesh.indices().data(), static_cast<int>(mesh.indices().size()));
  }
}

void Surface::stamp(const Lettering& lettering, const Text& text, Vec2 corner, double scale) {
  const auto copy = [&](Color color, int right, int down) {
    const SDL_Rect place{nearest(corner.x) + right, nearest(corner.y) + down, lettering.width,
                         lettering.height};
    SDL_SetTextureColorMod(lettering.texture, color.r, color.g, color.b);
    SDL_RenderCopy(renderer_, lettering.texture, nullptr, &place);
  };
  if (text.halo) {
    const int rim = std::max(1, nearest(scale));
    for (const int right : {-2 * rim, -rim, 0, rim, 2 * rim}) {
      for (const int down : {-rim, 0, rim}) copy(*text.halo, right, down);
    }
  }
  copy(text.color, 0, 0);
}

// Texts that cannot move come first, and each of the others keeps clear of all before it.
void Surface::paintTexts(const Mesh& mesh, double scale) {
  const Rect& clip = mesh.clip();
  const Rect area{scale * clip.left, scale * clip.top, scale * clip.right, scale * clip.bottom};
  std::vector<Rect> inked;
  for (const bool yielding : {false, true}) {
    for (const Text& text : mesh.texts()) {
      if (text.yields != yielding) continue;
      const double size = scale * text.size;
      const Lettering& lettering = letter(text, size);
      if (lettering.texture == nullptr) continue;
      Vec2 corner{scale * text.at.x - text.anchor.x * lettering.width,
                  scale * text.at.y - text.anchor.y * lettering.height};
      // The label of what is in view moves aside, where the edge would cut it.
      const Rect uncut{area.left, area.top, area.right - lettering.width, area.bottom - lettering.height};
      if (clip.contains(text.at)) corner = uncut.nearestTo(corner);
      if (inked.size() < kMaxKeptClear) {
        const Rect box{corner.x, corner.y, corner.x + lettering.width, corner.y + lettering.height};
        const Rect ink = box.grown(-kMargin * size);
        const double shift = yielding ? shiftClearOf(ink, inked, area, kLabelReach * size) : 0;
        inked.push_back(ink.lowered(shift));
        corner.y += shift;
      }
      stamp(lettering, text, corner, scale);
    }
  }
}

void Surface::paint(const Picture& picture, int width, int height, double scale) {
  resize(width, height);
  SDL_RenderSetClipRect(renderer_, nullptr);
  SDL_SetRenderDrawColor(renderer_, picture.background.r, picture.background.g, picture.background.b, 255);
  SDL_RenderClear(renderer_);
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
  for (const Mesh& mesh : picture.meshes) {
    paintMesh(mesh, scale);
    paintTexts(mesh, scale);
  }
  SDL_RenderPresent(renderer_);
}

std::span<const std::uint8_t> Surface::pixels() const {
  if (memory_ == nullptr) return {};
  return {static_cast<const std::uint8_t*>(memory_->pixels),
          static_cast<std::size_t>(memory_->pitch * height_)};
}

Bitmap Surface::reduced(int factor) const {
  Bitmap bitmap{width_ / factor, height_ / factor, {}};
  bitmap.pixels.assign(static_cast<std::size_t>(kChannels * bitmap.width * bitmap.height), 255);
  const std::uint8_t* source = pixels().data();
  const int count = factor * factor;
  std::uint8_t* target = bitmap.pixels.data();
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x, target += kChannels) {
      std::array<int, 3> sum{count / 2, count / 2, count / 2};
      for (int row = y * factor; row < (y + 1) * factor; ++row) {
        const std::uint8_t* pixel =
            source + static_cast<std::ptrdiff_t>(kChannels * (row * width_ + x * factor));
        for (int i = 0; i < factor; ++i, pixel += kChannels) {
          for (int channel = 0; channel < 3; ++channel) sum[channel] += pixel[channel];
        }
      }
      for (int channel = 0; channel < 3; ++channel)
        target[channel] = static_cast<std::uint8_t>(sum[channel] / count);
    }
  }
  return bitmap;
}

}  // namespace la
