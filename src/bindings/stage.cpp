#include "bindings/stage.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "bindings/bind.hpp"
#include "bindings/bridge.hpp"

namespace la {
namespace {

using emscripten::val;

val objectOf(std::initializer_list<std::pair<const char*, val>> members) {
  val object = val::object();
  for (const auto& [key, value] : members) object.set(key, value);
  return object;
}

val textOf(std::string_view text) { return val(std::string(text)); }
val viewOf(std::span<const std::uint8_t> bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

Vec3 readVector(const val& parts) {
  return {parts[0].as<double>(), parts[1].as<double>(), parts[2].as<double>()};
}

FrameChoice readFrame(const val& frame) {
  const auto text = [&](const char* key) { return frame[key].as<std::string>(); };
  return {text("origin"), text("angle"), text("axis")};
}

View readView(const val& source) {
  const auto number = [&](const char* key) { return source[key].as<double>(); };
  View view{.width = number("width"),
            .height = number("height"),
            .pixelRatio = number("pixelRatio"),
            .dark = source["dark"].isTrue(),
            .zoom = number("zoom"),
            .pan = {number("panX"), number("panY")},
            .orbit = {number("orbitX"), number("orbitY")},
            .layers = 0,
            .trailTime = number("trailTime"),
            .highlight = source["highlight"].as<std::string>(),
            .handle = source["handle"].as<std::string>(),
            .holdFraming = source["holdFraming"].isTrue(),
            .frame = readFrame(source["frame"]),
            .arrowScale = number("arrowScale"),
            .longestArrow = number("longestArrow")};
  view.arrows.resize(source["arrows"]["length"].as<std::size_t>());
  for (std::size_t i = 0; i < view.arrows.size(); ++i) {
    const val arrow = source["arrows"][i];
    view.arrows[i] = {readVector(arrow["at"]), readVector(arrow["vector"]), arrow["label"].as<std::string>(),
                      arrow["color"].as<int>()};
  }
  if (source["follow"].isString()) view.follow = source["follow"].as<std::string>();
  const val show = source["show"];
  view.scaleBar = show["scale"].isTrue();
  for (std::size_t layer = 0; layer < layerNames().size(); ++layer) {
    if (show[textOf(layerNames()[layer])].isTrue()) view.layers |= layerBit(static_cast<Layer>(layer));
  }
  return view;
}

val describeBody(const DrawnBody& body) {
  val described = objectOf({{"name", val(body.name)},
                            {"color", val(body.color)},
                            {"x", val(body.at.x)},
                            {"y", val(body.at.y)},
                            {"radius", val(body.radius)}});
  if (body.handle)
    described.set("handle", objectOf({{"x", val(body.handle->x)}, {"y", val(body.handle->y)}}));
  return described;
}

val describeFrames(Motion& motion, const val& frame) {
  const ScenePlan plan(motion.trajectory().scenario().model, readFrame(frame));
  if (plan.figures.front().stretch) return val::null();
  val turning = val::array();
  for (const RigidBody& body : plan.model->bodies) {
    const auto varies = [](Expr part) { return part.uses(role::kVarying); };
    if (std::ranges::any_of(body.axes[0].parts(), varies) ||
        std::ranges::any_of(body.axes[1].parts(), varies))
      turning.call<void>("push", val(body.name));
  }
  return objectOf({{"turning", turning}, {"centreOfMass", val(plan.hasCentreOfMass())}});
}

val describeScene(Motion& motion) {
  const ScenePlan& plan = *motion.presentation().plan();
  const FigurePlan& main = plan.figures.front();
  val colors = val::global("Object").call<val>("create", val::null());
  for (const auto& [column, color] : motion.presentation().columnColors()) colors.set(column, color);
  std::vector<std::string_view> toggles;
  for (std::size_t layer = 1; layer < layerNames().size(); ++layer) {
    if (plan.uses(static_cast<Layer>(layer))) toggles.push_back(layerNames()[layer]);
  }
  if (!main.stretch) toggles.emplace_back("scale");
  const auto named = [&](const Body& body) {
    return objectOf({{"name", val(body.name)}, {"color", val(main.items[body.item].shape.color)}});
  };
  return objectOf({{"dimensions", val(main.spatial ? 3 : 2)},
                   {"bodies", arrayOf(main.bodies, named)},
                   {"colors", colors},
                   {"toggles", arrayOf(toggles, textOf)},
                   {"follow", plan.follow.empty() ? val::null() : val(plan.follow)}});
}

val cssColor(Color color) {
  std::array<char, 8> text{};
  std::snprintf(text.data(), text.size(), "#%02x%02x%02x", color.r, color.g, color.b);
  return textOf(text.data());
}

val describePalette(bool dark) {
  const Palette& palette = paletteFor(dark);
  return objectOf({{"background", cssColor(palette.background)},
                   {"ink", cssColor(palette.ink)},
                   {"grey", cssColor(palette.grey)},
                   {"series", arrayOf(palette.series, cssColor)}});
}

val describeField(const ShapeField& field) {
  static constexpr std::array kKinds{"point", "points", "formula", "text", "names", "flag", "color", "layer"};
  return objectOf({{"key", textOf(field.key)},
                   {"kind", textOf(kKinds[static_cast<std::size_t>(field.kind)])},
                   {"required", val(field.required)},
                   {"help", textOf(field.help)}});
}

val describeShapeKinds() {
  return arrayOf(shapeKinds(), [](const ShapeKind& kind) {
    return objectOf({{"type", textOf(kind.name)}, {"fields", arrayOf(kind.fields, describeField)}});
  });
}

Bitmap readBitmap(const val& image) {
  if (image.isNull()) return {};
  Bitmap bitmap{image["width"].as<int>(), image["height"].as<int>(), {}};
  bitmap.pixels.resize(image["data"]["length"].as<std::size_t>());
  viewOf(bitmap.pixels).call<void>("set", image["data"]);
  return bitmap;
}

std::shared_ptr<BoundStage> createStage(const val& typesetText) {
  return std::make_shared<BoundStage>(typesetText);
}

}  // namespace

BoundStage::BoundStage(const val& typeset)
    : typesetter_([typeset](const Text& text, double size) {
        return readBitmap(typeset(text.text, size, text.italic));
      }) {}

bool BoundStage::openWebGl() {
  close();
  surface_ = Surface::openWebGl(typesetter_);
  return surface_ != nullptr;
}

void BoundStage::openSoftware() { surface_ = Surface::openSoftware(typesetter_); }

void BoundStage::cast(Motion& motion, const val& actor) {
  actors_.push_back({&motion.trajectory(), actor["id"].as<int>(), actor["color"].as<int>(),
                     static_cast<RunRole>(actor["role"].as<int>()), actor["label"].as<std::string>(),
                     motion.presentation().knownPlan()});
}

void BoundStage::compose(double t, const val& view) {
  stage_.compose(std::exchange(actors_, {}), t, readView(view));
}

val BoundStage::paint(int width, int height, double scale) {
  surface_->paint(stage_.picture(), width, height, scale);
  return viewOf(surface_->pixels());
}

val BoundStage::reduced(int factor) const {
  return val::global("Uint8ClampedArray").new_(viewOf(surface_->reduced(factor).pixels));
}

val BoundStage::bodies() const { return arrayOf(stage_.bodies(), describeBody); }

val BoundStage::hitTest(double x, double y, double slack) const {
  const DrawnBody* body = stage_.hitTest({x, y}, slack);
  return body != nullptr ? describeBody(*body) : val::null();
}

val BoundStage::dragRows(const std::string& body, double x, double y) const {
  const std::optional<DragTarget> target = stage_.dragTarget(body, {x, y});
  if (!target) return val::null();
  return arrayOf(target->rows, [](const DragTarget::Row& row) {
    const std::array parts{row.direction.x, row.direction.y, row.direction.z};
    return objectOf(
        {{"direction", arrayOf(parts, [](double part) { return val(part); })}, {"value", val(row.value)}});
  });
}

EMSCRIPTEN_BINDINGS(stage) {
  BoundClass<BoundStage>("Stage", "StageHandle")
      .method<&BoundStage::openWebGl>("openWebGl")
      .method<&BoundStage::openSoftware>("openSoftware")
      .method<&BoundStage::close>("close")
      .method<&BoundStage::cast>("cast")
      .method<&BoundStage::compose>("compose")
      .method<&BoundStage::paint>("paint")
      .method<&BoundStage::reduced>("reduced")
      .method<&BoundStage::bodies>("bodies")
      .method<&BoundStage::hitTest>("hitTest")
      .method<&BoundStage::dragRows>("dragRows");
  bindFunction<&createStage>("createStage");
  bindFunction<&describeScene>("describeScene");
  bindFunction<&describeFrames>("describeFrames");
  bindFunction<&describePalette>("describePalette");
  bindFunction<&describeShapeKinds>("describeShapeKinds");
}

}  // namespace la
