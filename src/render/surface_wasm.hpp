#pragma once

#include <SDL.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "render/mesh.hpp"

namespace la {

// RGBA rows from the top.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;
};

// Sets a text in white at a size in pixels, as SDL has no fonts. An empty bitmap leaves the text out.
using Typesetter = std::function<Bitmap(const Text&, double)>;

// An SDL renderer and what it draws on.
class Surface {
 public:
  // On the canvas that SDL knows as "#canvas". SDL has one WebGL context, so only one of these may exist at a
  // time. Null if it cannot be made.
  static std::unique_ptr<Surface> openWebGl(Typesetter typesetter);
  // In memory, with no need of a browser.
  static std::unique_ptr<Surface> openSoftware(Typesetter typesetter);

  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface();

  // The size is in the surface's own pixels, and `scale` of them make a pixel of the picture.
  void paint(const Picture& picture, int width, int height, double scale);
  // A software surface's pixels, as last painted.
  [[nodiscard]] std::span<const std::uint8_t> pixels() const;
  // The same, with each square of `factor` by `factor` pixels averaged.
  [[nodiscard]] Bitmap reduced(int factor) const;

 private:
  struct Lettering {
    SDL_Texture* texture = nullptr;
    int width = 0;
    int height = 0;
  };

  explicit Surface(Typesetter typesetter) : typesetter_(std::move(typesetter)) {}
  void resize(int width, int height);
  void closeRenderer();
  void forgetLettering();
  const Lettering& letter(const Text& text, double size);
  void paintMesh(const Mesh& mesh, double scale);
  void stamp(const Lettering& lettering, const Text& text, Vec2 corner, double scale);
  void paintTexts(const Mesh& mesh, double scale);

  Typesetter typesetter_;
  SDL_Window* window_ = nullptr;
  SDL_Surface* memory_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  int width_ = 0;
  int height_ = 0;
  std::map<std::string, Lettering> lettering_;
  std::vector<SDL_Vertex> vertices_;
};

}  // namespace la
