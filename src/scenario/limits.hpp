#pragma once

#include <cstddef>

namespace la {

constexpr std::size_t kMaxScenarioBytes = std::size_t{1} << 20U;
constexpr int kMaxJsonDepth = 64;
constexpr std::size_t kMaxCoordinates = 1000;
constexpr std::size_t kMaxConstraints = 2000;  // of both kinds, with the contacts
constexpr std::size_t kMaxEvents = 2000;
constexpr std::size_t kMaxInitialValues = 10000;
constexpr std::size_t kMaxShapes = 5000;

}  // namespace la
