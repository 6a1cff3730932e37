#pragma once

#include <emscripten/val.h>

#include <memory>
#include <string>
#include <vector>

#include "bindings/motion.hpp"
#include "render/stage.hpp"
#include "render/surface_wasm.hpp"

namespace la {

// A stage and its SDL surface, as stage.ts drives them. Bound as "Stage".
class BoundStage {
 public:
  // `typeset(text, size, italic)` gives an ImageData, or null.
  explicit BoundStage(const emscripten::val& typeset);

  bool openWebGl();
  void openSoftware();
  void close() { surface_.reset(); }

  // Adds a motion to the next `compose`: first the subject, then its companions.
  void cast(Motion& motion, const emscripten::val& actor);
  void compose(double t, const emscripten::val& view);
  // Gives a view of a software surface's pixels, valid until the engine is next called.
  emscripten::val paint(int width, int height, double scale);
  // A copy of what was painted, made smaller by a whole factor.
  [[nodiscard]] emscripten::val reduced(int factor) const;

  [[nodiscard]] emscripten::val bodies() const;
  [[nodiscard]] emscripten::val hitTest(double x, double y, double slack) const;
  [[nodiscard]] emscripten::val dragRows(const std::string& body, double x, double y) const;
  // For bindings that solve for a dragged start.
  [[nodiscard]] const Stage& stage() const { return stage_; }

 private:
  Typesetter typesetter_;
  Stage stage_;
  std::vector<Actor> actors_;
  std::unique_ptr<Surface> surface_;
};

}  // namespace la
