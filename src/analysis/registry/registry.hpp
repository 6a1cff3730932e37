#pragma once

#include <functional>

#include "analysis/registry/begun.hpp"
#include "analysis/registry/options.hpp"
#include "scenario/reader.hpp"

namespace la {

// What an analysis begins from. Its job may keep the reader and the systems, and must copy the rest.
struct AnalysisRequest {
  std::string_view text;  // of the scenario
  const Scenario& scenario;
  const Options& options;
  ScenarioReader& reader;
  SystemCache& systems;
};

struct Analysis {
  std::string_view name;
  std::string_view summary;  // for the command line, which has no command for one without
  format::Record options;
  Begun (*begin)(const AnalysisRequest& request);
  std::optional<std::size_t> mostCoordinates = {};  // for one that cannot take every model
};

// Each is defined beside its options, in the file of its name.
// NOLINTBEGIN(bugprone-dynamic-static-initializers): their definitions are constexpr
extern const Analysis kSwingsAnalysis, kModesAnalysis, kPeriodicAnalysis, kPoincareAnalysis,
    kSectionStartAnalysis, kLyapunovAnalysis, kTwinsAnalysis, kConservedAnalysis, kSpectrumAnalysis,
    kSweepAnalysis, kAnswersAnalysis, kSolveAnalysis, kFitAnalysis, kPotentialAnalysis,
    kPotentialStartAnalysis;
// NOLINTEND(bugprone-dynamic-static-initializers)

inline constexpr std::array kAnalyses{
    &kSwingsAnalysis,   &kModesAnalysis, &kPeriodicAnalysis,  &kPoincareAnalysis,  &kSectionStartAnalysis,
    &kLyapunovAnalysis, &kTwinsAnalysis, &kConservedAnalysis, &kSpectrumAnalysis,  &kSweepAnalysis,
    &kAnswersAnalysis,  &kSolveAnalysis, &kFitAnalysis,       &kPotentialAnalysis, &kPotentialStartAnalysis,
};

// Throws a ScenarioError for an unknown kind, a bad scenario or bad options.
Begun beginAnalysis(std::string_view kind, std::string_view scenario, std::string_view options,
                    ScenarioReader& reader, SystemCache& systems, std::span<const Vector> attached = {});

// For an analysis that is not sliced.
Begun finishedWith(Datum result);

}  // namespace la
