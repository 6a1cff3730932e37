#include "render/label_places.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace la {
namespace {

constexpr Rect kStage{0, 0, 100, 200};

TEST(LabelPlaces, ALabelMovesTheLeastWayThatClearsTheOthers) {
  const Rect label{10, 50, 40, 60};
  const auto shiftAmong = [&](std::vector<Rect> others, double reach = 30) {
    return shiftClearOf(label, others, kStage, reach);
  };
  EXPECT_EQ(shiftAmong({{40, 50, 70, 60}, {10, 60, 40, 70}}), 0);
  EXPECT_EQ(shiftAmong({{30, 57, 60, 67}}), -3);
  EXPECT_EQ(shiftAmong({{30, 42, 60, 52}}), 2);
  EXPECT_EQ(shiftAmong({{30, 42, 60, 52}, {0, 61, 20, 71}}), -18);
  EXPECT_EQ(shiftAmong({{30, 42, 60, 52}, {0, 61, 20, 71}}, 15), 0);
  const std::vector<Rect> below{{0, 8, 50, 18}};
  EXPECT_EQ(shiftClearOf({0, 0, 30, 10}, below, kStage, 30), 18);
}

TEST(LabelPlaces, WithRoomEnoughNoTwoLabelsShareAPixel) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    std::vector<Rect> placed;
    std::vector<int> layers(static_cast<std::size_t>(kStage.width() * kStage.height()));
    for (int count = 0; count < 8; ++count) {
      const auto left = static_cast<double>(random() % 60);
      const auto top = static_cast<double>(random() % 30);
      const Rect label{left, top, left + 30, top + 10};
      placed.push_back(label.lowered(shiftClearOf(label, placed, kStage, kStage.height())));
      const auto first = static_cast<std::size_t>(100 * placed.back().top + left);
      for (std::size_t i = 0; i < 300; ++i) ASSERT_EQ(++layers.at(first + 100 * (i / 30) + i % 30), 1);
    }
  }
}

}  // namespace
}  // namespace la
