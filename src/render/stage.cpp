#include "render/stage.hpp"

#include "expr/error.hpp"
#include "render/guides.hpp"
#include "render/other_runs.hpp"
#include "render/symbols.hpp"
#include "simulation/trajectory.hpp"

namespace la {
namespace {

constexpr double kTrailShare = 0.4;     // of the duration
constexpr double kTrailSamples = 4000;  // for all the trails of the subject, and again of its companions
constexpr double kInFront = 1e30;
constexpr double kLongestArrow = 0.25;  // of the shorter side
// In pixels. A smaller figure has no room for the numbers on its axes.
constexpr double kLeastSideWithAxes = 130;
constexpr double kTitleLetterWidth = 6.5;

struct TrailSpan {
  double time = 0;
  double step = 0;
};

// Too long a trail for its samples is shortened, unless its length was asked for: then it is coarsened.
TrailSpan trailSpan(double time, bool asked, double step, std::size_t trails) {
  const double samples =
      std::max(kTrailSamples / static_cast<double>(std::max<std::size_t>(trails, 2)), 16.0);
  if (!asked) return {std::min(time, samples * step), step};
  return {time, std::max(step, std::exp2(std::ceil(std::log2(time / samples / 4))))};
}

// Side by side on a wide stage; otherwise the inset takes a corner.
std::vector<Rect> layOut(const View& view, std::size_t figures) {
  const Rect all{0, 0, view.width, view.height};
  if (figures == 1) return {all};
  if (view.width < 1.25 * view.height) {
    const double side = 0.4 * all.shorterSide();
    return {all, {view.width - side, 0, view.width, side}};
  }
  const double side = std::min(0.38 * view.width, view.height);
  const double top = (view.height - side) / 2;
  return {{0, 0, view.width - side, view.height}, {view.width - side, top, view.width, top + side}};
}

bool showsPlaneAxes(const Rect& area, const FigurePlan& figure) {
  return !figure.spatial && !figure.axes.empty() && area.shorterSide() >= kLeastSideWithAxes;
}

// What is left of a figure's area by its title and the numbers on its axes.
Rect plotArea(const Rect& area, const FigurePlan& figure) {
  if (!showsPlaneAxes(area, figure)) return area;
  const double left = figure.stretch ? 52 : 34;
  return {area.left + left, area.top + (figure.title.empty() ? 12 : 28), area.right - 14, area.bottom - 36};
}

// In shorter sides: room for masses, which have their size in pixels, and for the names of axes.
double marginOf(const FigurePlan& figure) {
  if (figure.spatial) return figure.axes.empty() ? 0.02 : 0.11;
  return figure.window ? 0 : 0.07;
}

// Past the duration the survey knows nothing, and the trails show where the motion has been.
std::vector<Vec3> recentPoints(const FigurePlan& figure, const Subject& subject) {
  std::vector<Vec3> points;
  const double duration = subject.motion.scenario().duration;
  if (subject.t <= duration || figure.window) return points;
  for (const Item& item : figure.items) {
    if (item.shape.type != ShapeType::trail || !item.shape.framed) continue;
    for (const TrailSample& sample : subject.sampler.trail()) {
      const std::size_t slot = item.index * ScenePlan::kTrailValues;
      if (sample.values[slot + 3] > 0) points.push_back(vectorAt(sample.values, slot));
    }
  }
  return points;
}

// A throw is known by its whole path, which a run that ends within the duration has.
bool hasWholePath(const Trajectory& motion) {
  return motion.ended() && motion.stopped().empty() && motion.reached() <= motion.scenario().duration;
}

GivenArrow seenInFrame(GivenArrow arrow, const Pose& pose, std::size_t slot) {
  const auto turned = [&](Vec3 vector) {
    const auto along = [&](std::size_t axis) { return dot(vectorAt(pose, slot + 3 * axis), vector); };
    return Vec3{along(1), along(2), along(3)};
  };
  arrow.at = turned(arrow.at - vectorAt(pose, slot));
  arrow.vector = turned(arrow.vector);
  return arrow;
}

void drawGivenArrows(const Pane& pane, const FigurePlan& figure, const Pose& pose) {
  double longest = 0;
  for (const GivenArrow& arrow : pane.view.arrows) longest = std::max(longest, length(arrow.vector));
  if (pane.view.longestArrow > 0) longest = pane.view.longestArrow;
  const double fitting = kLongestArrow * pane.mesh.clip().shorterSide() / pane.project.scale / longest;
  const double scale = pane.view.arrowScale > 0 ? pane.view.arrowScale : fitting;
  for (const GivenArrow& given : pane.view.arrows) {
    const GivenArrow arrow = figure.frame ? seenInFrame(given, pose, *figure.frame) : given;
    const Color color = paletteFor(pane.view.dark)[arrow.color];
    const Vec2 tail = pane.project(arrow.at).at;
    const Vec2 span = pane.project.shift(scale * arrow.vector);
    if (!(length(span) > 1)) continue;
    drawArrow(pane.mesh, {tail, kInFront}, {tail + span, kInFront}, {color, 2.4});
    const Vec2 way = unit(span);
    Vec2 at = tail + span + 4 * way;
    // An arrow that leaves the picture keeps its name in it.
    if (pane.mesh.clip().contains(tail)) at = pane.mesh.clip().nearestTo(at);
    pane.mesh.write({.text = arrow.label,
                     .at = at,
                     .color = color,
                     .anchor = Vec2{0.5, 0.5} - 0.5 * way,
                     .size = 14,
                     .yields = true,
                     .halo = paletteFor(pane.view.dark).background});
  }
}

std::shared_ptr<const ScenePlan> planOf(const Actor& actor, const FrameChoice& frame) {
  if (actor.plan && actor.plan->frame == frame) return actor.plan;
  return std::make_shared<const ScenePlan>(actor.motion->scenario().model, frame);
}

}  // namespace

void Stage::keepRecords(std::span<const Actor> actors, const FrameChoice& frame) {
  const auto& model = actors.front().motion->scenario().model;
  if (!plan_ || plan_->model != model || plan_->frame != frame) {
    plan_ = planOf(actors.front(), frame);
    records_.clear();
    framing_.reset();
  }
  std::erase_if(records_, [&](const auto& record) {
    return std::none_of(actors.begin(), actors.end(),
                        [&](const Actor& actor) { return actor.id == record.first; });
  });
  for (const Actor& actor : actors) {
    if (records_.contains(actor.id)) continue;
    auto plan = plan_;
    try {
      if (actor.motion->scenario().model != model) plan = planOf(actor, frame);
    } catch (const ScenarioError&) {
      continue;  // a shorter chain may lack the body that the view rides on
    }
    records_.emplace(actor.id, Record{{std::move(plan), *actor.motion}, {}});
  }
}

std::vector<Subject> Stage::subjectsAt(std::span<const Actor> actors, double t, const View& view) {
  const bool asked = view.trailTime > 0;
  const bool compares = std::ranges::find(actors, RunRole::kept, &Actor::role) != actors.end();
  const double wanted = asked ? view.trailTime : kTrailShare * actors.front().motion->scenario().duration;
  TrailSpan shared;
  std::vector<Subject> subjects;
  subjects.reserve(actors.size());  // each points at the first
  for (const Actor& actor : actors) {
    const bool leads = subjects.empty();
    const auto record = records_.find(actor.id);
    if (record == records_.end() || (!leads && actor.id == actors.front().id)) continue;
    auto& [sampler, survey] = record->second;
    Trajectory& motion = *actor.motion;
    const double time = std::clamp(t, 0.0, motion.reached());
    Subject run{motion, sampler, time, shared.time, {}, {}, actor.role, actor.label};
    TrailSpan span = shared;
    if (leads || actor.role != RunRole::twin) {
      survey.update(sampler, motion);
      const bool lasts = compares && hasWholePath(motion) && (!asked || wanted >= motion.reached());
      span = trailSpan(lasts ? motion.reached() : wanted, asked || lasts, survey.trailStep(),
                       plan_->trailCount());
      run.trailTime = lasts ? Box::kFar : span.time;
      run.wholePath = lasts && actor.role == RunRole::kept;
      run.survey = &survey;
    }
    if (leads) {
      shared = trailSpan(span.time, false, span.step, plan_->trailCount() * (actors.size() - 1));
    } else {
      run.tint = actor.color;
      if (run.survey != nullptr && &sampler.plan() == plan_.get()) run.lead = subjects.data();
    }
    const double until = run.wholePath ? motion.reached() : time;
    if (leads || view.shows(Layer::trails)) sampler.moveTrail(motion, until - span.time, until, span.step);
    run.pose = sampler.pose(motion, time);
    subjects.push_back(std::move(run));
  }
  return subjects;
}

const Picture& Stage::compose(std::span<const Actor> actors, double t, const View& view) {
  actors = actors.first(std::min(actors.size(), 1 + kMaxCompanions));
  keepRecords(actors, view.frame);
  const std::vector<Subject> subjects = subjectsAt(actors, t, view);
  Record& lead = records_.at(actors.front().id);

  picture_ = {paletteFor(view.dark).background, {}};
  const std::vector<Rect> areas = layOut(view, plan_->figures.size());
  for (std::size_t figure = 0; figure < areas.size(); ++figure) {
    composeFigure(figure, areas[figure], subjects, lead.survey, view);
  }
  return picture_;
}

Framing Stage::frame(std::size_t figure, const std::vector<Subject>& subjects, Survey& survey,
                     const View& view) {
  if (figure == 0 && view.holdFraming && framing_) return *framing_;
  const FigurePlan& shown = plan_->figures[figure];
  const Subject& subject = subjects.front();
  const Body* followed = figure == 0 ? shown.findBody(view.follow.value_or(plan_->follow)) : nullptr;
  if (followed != nullptr) return framing_.emplace(survey.frameBody(*plan_, *followed, subject.pose));
  std::vector<Vec3> further = recentPoints(shown, subject);
  for (const Subject& run : std::span(subjects).subspan(1))
    addRoomFor(further, run, figure, survey.extent(figure).box);
  const Framing framing = survey.frameAll(*plan_, figure, subject.pose, std::move(further));
  return figure == 0 ? framing_.emplace(framing) : framing;
}

void Stage::composeFigure(std::size_t figure, const Rect& area, const std::vector<Subject>& subjects,
                          Survey& survey, const View& view) {
  const FigurePlan& shown = plan_->figures[figure];
  const Palette& palette = paletteFor(view.dark);
  const Rect plot = plotArea(area, shown);
  const Framing framing = frame(figure, subjects, survey, view);
  const Projection project(framing, plot.grown(-marginOf(shown) * plot.shorterSide()),
                           figure == 0 ? view : View{}, shown.spatial, shown.stretch);

  Mesh backdrop(area, view.pixelRatio);
  if (figure > 0) backdrop.fill(area.grown(1).corners(), 0, palette.background.faded(0.85));
  if (showsPlaneAxes(area, shown)) drawPlaneAxes(backdrop, plot, project, shown, palette);
  if (kTitleLetterWidth * static_cast<double>(shown.title.size()) <= area.right - area.left)
    backdrop.write({shown.title, {area.centre().x, area.top + 6}, palette.grey, {0.5, 0}});

  Mesh mesh(plot, view.pixelRatio);
  Pane pane{mesh, view, project, survey.extent(figure), framing.floor};
  if (shown.spatial) drawFloor(pane, framing, shown, subjects.front().pose);
  for (const Subject& subject : subjects) {
    const std::vector<FigurePlan>& own = subject.sampler.plan().figures;
    if (figure < own.size()) paintFigure(pane, own[figure], subject);
  }
  if (figure == 0) {
    projection_ = project;
    markBodies(pane, subjects.front().pose);
    drawGivenArrows(pane, shown, subjects.front().pose);
    labelRuns(pane, subjects);
    if (view.scaleBar && !shown.stretch) drawScaleBar(mesh, project, plan_->lengthUnit, palette);
  }
  mesh.sortByDepth();
  picture_.meshes.push_back(std::move(backdrop));
  picture_.meshes.push_back(std::move(mesh));
}

void Stage::markBodies(const Pane& pane, const Pose& pose) {
  bodies_.clear();
  const FigurePlan& main = plan_->figures.front();
  const Palette& palette = paletteFor(pane.view.dark);
  for (const Body& body : main.bodies) {
    const Item& item = main.items[body.item];
    const DrawnBody drawn = locateBody(pane, main, body, pose);
    if (!item.visible(pose) || !pane.view.shows(item.shape.layer) || !isFinite(drawn.at + Vec2{drawn.radius}))
      continue;
    bodies_.push_back(drawn);
    if (body.name == pane.view.highlight)
      drawRing(pane.mesh, {drawn.at, kInFront}, drawn.radius + 4, {palette.ink, 1.8});
    if (body.name != pane.view.handle || !drawn.handle) continue;
    const Knot knob{*drawn.handle, kInFront};
    pane.mesh.line({drawn.at, kInFront}, knob, {palette.ink, 1.2, true});
    pane.mesh.disc(knob, 7, palette.ink);
    pane.mesh.disc(knob, 5, palette.background);
  }
}

const DrawnBody* Stage::hitTest(Vec2 pointer, double slack) const {
  const DrawnBody* best = nullptr;
  double least = Box::kFar;
  for (const DrawnBody& body : bodies_) {
    const double distance = length(pointer - body.at);
    const double outside = body.distanceTo(pointer);
    if (outside > slack) continue;
    // By centres, so that a small body on a large one can be picked.
    bool better = distance < least || (distance == least && best != nullptr && body.depth >= best->depth);
    // Rigid bodies have true outlines: the one that is met, and of two such the nearer.
    if (best != nullptr && !body.parts.empty() && !best->parts.empty()) {
      const double lead = outside == best->distanceTo(pointer) ? body.depth - best->depth
                                                               : best->distanceTo(pointer) - outside;
      if (lead != 0) better = lead > 0;
    }
    if (!better) continue;
    best = &body;
    least = distance;
  }
  return best;
}

std::optional<DragTarget> Stage::dragTarget(std::string_view body, Vec2 pointer) const {
  const Body* found = plan_ ? plan_->figures.front().findBody(body) : nullptr;
  if (found == nullptr) return {};
  const auto row = [&](Vec3 axis, double pixels) {
    return DragTarget::Row{unit(axis), dot(unit(axis), projection_.centre) + pixels / length(axis)};
  };
  const Vec2 offset = pointer - projection_.origin;
  return DragTarget{
      plan_->model, found->seen, {row(projection_.right, offset.x), row(projection_.up, -offset.y)}};
}

std::optional<DragTarget> Stage::turnTarget(std::string_view body, Vec2 way) const {
  const auto drawn = std::ranges::find(bodies_, body, &DrawnBody::name);
  if (drawn == bodies_.end() || !drawn->handle || !(length(way) > 0)) return {};
  const FigurePlan& main = plan_->figures.front();
  // In space a handle that looks shorter leans towards the viewer, or away.
  way = 1 / std::max(length(way), main.spatial ? drawn->handleLength : 0) * way;
  return DragTarget{plan_->model,
                    main.findBody(body)->axis,
                    {{{unit(projection_.right), way.x}, {unit(projection_.up), -way.y}}}};
}

}  // namespace la
