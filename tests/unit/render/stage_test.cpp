#include "render/stage.hpp"

#include <gtest/gtest.h>

#include "render/coverage.hpp"
#include "scenario/reader.hpp"
#include "simulation/trajectory.hpp"

namespace la {
namespace {

class StageTest : public testing::Test {
 protected:
  Actor open(const std::string& model, const std::string& initial, double until = 10) {
    const Scenario scenario = reader_.read(R"({"model": {)" + model + R"(}, "initial": {)" + initial + "}}");
    Trajectory& motion = *motions_.emplace_back(std::make_unique<Trajectory>(scenario, systems_));
    motion.advance(until, 100'000);
    return {&motion, static_cast<int>(motions_.size())};
  }

  // x = r cos t, y = r sin t
  Actor circle(const std::string& radius = "1", const std::string& scene = "null", double until = 10) {
    return open(R"("coordinates": ["x", "y"], "lagrangian": "x'^2 + y'^2 - x^2 - y^2", "scene": )" + scene,
                R"("x": )" + radius + R"(, "y_dot": )" + radius, until);
  }

  const Mesh& draw(Actor actor, double t) { return stage_.compose({&actor, 1}, t, view_).meshes.back(); }

  Vec2 bodyAt(Actor actor, double t) {
    draw(std::move(actor), t);
    return stage_.bodies().at(0).at;
  }

  ScenarioReader reader_{{}};
  SystemCache systems_;
  std::vector<std::unique_ptr<Trajectory>> motions_;
  Stage stage_;
  View view_;
  Vec2 middle_{view_.width / 2, view_.height / 2};
};

TEST_F(StageTest, FramesTheMotionAlikeAtAnyScaleOfUnits) {
  const double radius = length(bodyAt(circle(), 0) - middle_);
  EXPECT_GT(radius, 0.38 * view_.height);
  EXPECT_LT(radius, 0.47 * view_.height);
  for (const char* size : {"1", "1e-12", "1e11"}) {
    const Actor actor = circle(size);
    for (const double t : {1.0, 4.0, 9.5}) {
      EXPECT_LT(length(bodyAt(actor, t) - (middle_ + radius * heading(-t))), 0.2) << size;
    }
  }
}

TEST_F(StageTest, AnArrowThatLeavesThePictureKeepsItsLabelInIt) {
  view_.arrowScale = 100;
  view_.arrows = {{{}, {0, 1, 0}, "lift", 0}};
  const std::vector<Text>& texts = draw(circle(), 0).texts();
  const auto label = std::ranges::find(texts, "lift", &Text::text);
  ASSERT_NE(label, texts.end());
  EXPECT_NEAR(label->at.x, middle_.x, 0.5);
  EXPECT_EQ(label->at.y, 0);
}

TEST_F(StageTest, APictureDoesNotDependOnTheFramesBefore) {
  const Actor actor = circle("1", "null", 2);
  draw(actor, 1);
  actor.motion->advance(10, 100'000);
  for (const double t : {2.0, 9.0, 8.9, 5.0, 6.5}) draw(actor, t);
  const std::vector<Vertex> played = draw(actor, 6).vertices();
  stage_ = {};
  const std::vector<Vertex> fresh = draw(circle(), 6).vertices();
  const auto same = [](Vertex a, Vertex b) { return a.x == b.x && a.y == b.y && a.color.a == b.color.a; };
  EXPECT_TRUE(std::equal(played.begin(), played.end(), fresh.begin(), fresh.end(), same));
}

TEST_F(StageTest, ATrailLiesOnThePastAndFades) {
  const double radius = length(bodyAt(circle(), 0) - middle_);
  view_.trailTime = 2;
  const Mesh& mesh = draw(circle("1", R"([{"type": "trail", "at": ["x", "y"]}])"), 2.5);
  ASSERT_GT(mesh.vertices().size(), 50U);
  for (const Vertex& vertex : mesh.vertices()) {
    const Vec2 offset = Vec2{vertex.x, vertex.y} - middle_;
    const double t = std::atan2(-offset.y, offset.x);
    EXPECT_NEAR(length(offset), radius, 1.5);
    if (vertex.color.a > 0) EXPECT_NEAR(vertex.color.a / 255.0, 0.8 * (t - 0.5) / 2, 0.01);
  }
}

TEST_F(StageTest, KeepsARunawayInViewPastTheDuration) {
  const Actor actor =
      open(R"("coordinates": ["x", "y"], "lagrangian": "x'^2 + y'^2 - y")", R"("x_dot": 1)", 100);
  EXPECT_TRUE((Rect{0, 0, view_.width, view_.height}.grown(-10).contains(bodyAt(actor, 100))));
}

TEST_F(StageTest, FollowsPansZoomsAndHolds) {
  const Actor actor = circle();
  const Vec2 plain = bodyAt(actor, 1);
  view_.zoom = 2;
  view_.pan = {0.1, 0.2};
  const Vec2 panned = middle_ + Vec2{48, -96};
  EXPECT_LT(length(bodyAt(actor, 1) - (panned + 2 * (plain - middle_))), 1e-9);
  view_.follow = "mass";
  EXPECT_LT(length(bodyAt(actor, 2) - panned), 1e-9);
  view_ = {};
  draw(actor, 0);
  view_.holdFraming = true;
  EXPECT_LT(length(bodyAt(circle("0.5"), 1) - between(middle_, plain, 0.5)), 0.2);
}

TEST_F(StageTest, ADragTargetOnABodyIsMetByItsPosition) {
  view_.orbit = {0.7, 0.3};
  view_.zoom = 0.8;
  const Vec2 at = bodyAt(circle("1", R"([{"type": "mass", "at": ["x", "y", "2x"], "name": "bob"}])"), 1);
  ASSERT_NE(stage_.hitTest(at + Vec2{5, 5}, 0), nullptr);
  EXPECT_EQ(stage_.hitTest(at + Vec2{30, 0}, 8), nullptr);
  EXPECT_FALSE(stage_.dragTarget("nobody", at));
  const DragTarget target = stage_.dragTarget("bob", at).value_or(DragTarget{});
  ASSERT_TRUE(target.model);
  EXPECT_EQ(target.position[1], target.model->find("y"));
  for (const DragTarget::Row& row : target.rows) {
    EXPECT_NEAR(length(row.direction), 1, 1e-12);
    EXPECT_NEAR(dot(row.direction, {std::cos(1), std::sin(1), 2 * std::cos(1)}), row.value, 1e-12);
  }
}

TEST_F(StageTest, TheNearerMassCoversTheFartherFromEitherSide) {
  const Actor actor =
      circle("1", R"([{"type": "mass", "at": [1, 0, 0]}, {"type": "mass", "at": [-1, 0, 0]}])");
  const auto topIsBlue = [&] {
    const Mesh& mesh = draw(actor, 0);
    const Color top = mesh.vertices()[mesh.indices().back()].color;
    return top.b > top.r;
  };
  EXPECT_TRUE(topIsBlue());
  view_.orbit.x = std::numbers::pi;
  EXPECT_FALSE(topIsBlue());
}

TEST_F(StageTest, LayersAndFormulasHideShapes) {
  const Actor actor =
      circle("1", R"j([{"type": "mass", "at": ["x", "sqrt(y)"], "trail": false, "visible": "x"},
      {"type": "frame", "at": [0, 0], "x": [1, 0]}])j");
  EXPECT_GT(inkOf(draw(actor, 1)), 100);
  EXPECT_EQ(inkOf(draw(actor, 2)), 0);
  EXPECT_EQ(inkOf(draw(actor, 5)), 0);
  EXPECT_TRUE(stage_.bodies().empty());
  view_.layers |= layerBit(Layer::frames);
  EXPECT_GT(inkOf(draw(actor, 2)), 50);
}

TEST_F(StageTest, EveryShapeSurvivesWildFormulas) {
  view_.layers = ~0U;
  view_.scaleBar = true;
  for (const std::string wild : {"log(x)", "1/y", "exp(700x)", "0"}) {
    for (const std::string z : {"", ", 1"}) {
      const std::string p = "[\"" + wild + "\", 0" + z + "]";
      std::string scene =
          R"({"axes": ["u", "v"], "shapes": [{"type": "mass", "radius": ")" + wild + R"(", "at": P},
          {"type": "spring", "from": P, "to": [0, 0]}, {"type": "wall", "from": P, "to": [0, 0]},
          {"type": "ellipse", "at": [0, 0], "a": P, "b": P}, {"type": "frame", "at": P, "x": P},
          {"type": "polygon", "points": [P, P, [0, 0]]}, {"type": "curve", "at": P, "from": 0, "to": 1}]})";
      for (std::size_t at = 0; (at = scene.find('P', at)) != std::string::npos;) scene.replace(at, 1, p);
      const Actor actor = circle("1", scene);
      for (const double t : {0.0, 3.0}) expectNearItsClip(draw(actor, t));
    }
  }
}

TEST_F(StageTest, AContactFlashesJustAfterItsImpact) {
  // Dropped from 1 under a gravity of 2, it lands at t = 1.
  const Actor actor = open(R"("coordinates": ["y"], "lagrangian": "y'^2/2 - 2y",
      "contacts": [{"name": "floor", "gap": "y"}], "scene": [{"type": "flash", "at": [0, "y"], "contact": "floor"}])",
                           R"("y": 1)");
  EXPECT_EQ(inkOf(draw(actor, 0.99)), 0);
  EXPECT_GT(inkOf(draw(actor, 1.01)), 50);
  EXPECT_EQ(inkOf(draw(actor, 1.5)), 0);
}

TEST_F(StageTest, CompanionsAddInkButNoBodies) {
  const std::array actors{circle(), circle("0.5")};
  const double alone = inkOf(draw(actors[0], 3));
  EXPECT_GT(inkOf(stage_.compose(actors, 3, view_).meshes.back()), alone + 100);
  EXPECT_EQ(stage_.bodies().size(), 1U);
}

}  // namespace
}  // namespace la
