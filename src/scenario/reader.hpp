#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "mechanics/model.hpp"
#include "scenario/json_fwd.hpp"
#include "scenario/scenario.hpp"

namespace la {

class ModelCache;

// Reads scenario files. Bad input throws a ScenarioError. Recent models are kept, so that scenarios which
// differ only in their values share one Model, and with it whatever was compiled for it.
class ScenarioReader {
 public:
  explicit ScenarioReader(Catalogue catalogue);

  Scenario read(std::string_view bytes);
  // Nothing if its model would have to be built.
  std::optional<Scenario> readIfKnown(std::string_view bytes);
  void takeModels(ScenarioReader& other);
  Scenario readParsed(const Json& document);
  // The scenario as checked, plain JSON, with the overrides (JSON too, or empty for none) applied.
  std::string normalize(std::string_view bytes, std::string_view overridesJson);
  [[nodiscard]] const Catalogue& catalogue() const;

 private:
  std::shared_ptr<ModelCache> models_;
};

}  // namespace la
