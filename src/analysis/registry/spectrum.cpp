#include "analysis/spectrum.hpp"
#include "analysis/registry/registry.hpp"

namespace la {
namespace {

constexpr std::array kSpectrumKeys{
    format::formula("column", "A column or formula; by default theta, or else the first coordinate")
        .titled("Of"),
    format::kSkip,
    format::whole("samples", "Rounded up to a power of two")
        .within(16, 1U << 21U)
        .byDefault(16384)
        .titled("Samples"),
    format::whole("peaks", "How many of the strongest peaks to find")
        .within(0, 1000)
        .byDefault(8)
        .titled("Peaks"),
};

Begun beginSpectrum(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  const Model& model = *scenario.model;
  const std::string column = columnName(options["column"], model);
  const std::size_t peaks = options.whole("peaks");
  const auto job =
      std::make_shared<Spectrum>(scenario, systems, readColumn(options["column"], column, model),
                                 options.whole("samples"), readConstant(options["skip"], model, "s"));
  const auto result = [=] {
    SpectrumResult found = job->result(peaks);
    const auto toPeak = [](Peak peak) {
      return Datum::object().with("frequency", peak.frequency).with("amplitude", peak.amplitude);
    };
    return Datum::object()
        .with("column", column)
        .with("peaks", Datum::list(found.peaks, toPeak))
        .with("resolution", found.resolution)
        .with("frequency", Datum::column(std::move(found.frequencies)))
        .with("amplitude", Datum::column(std::move(found.amplitudes)))
        .with(found.outcome);
  };
  return {job, result};
}

}  // namespace

constexpr Analysis kSpectrumAnalysis{"spectrum",
                                     "Print the amplitude spectrum of a column, and its peaks",
                                     {kSpectrumKeys, "SpectrumOptions"},
                                     beginSpectrum};

}  // namespace la
