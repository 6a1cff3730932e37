#include <cmath>

#include "analysis/lyapunov.hpp"
#include "analysis/registry/registry.hpp"

namespace la {
namespace {

constexpr std::array kLyapunovMethods{
    format::word("variational", LyapunovMethod::variational, "Variational"),
    format::word("neighbours", LyapunovMethod::neighbours, "Neighbours"),
};

constexpr std::array kLyapunovKeys{
    format::kSkip,
    format::choice("method", kLyapunovMethods,
                   "By default variational where the model is smooth, and neighbours otherwise")
        .titled("Method"),
};

Begun beginLyapunov(const AnalysisRequest& request) {
  const auto& [text, scenario, options, reader, systems] = request;
  const auto method = options.choice<LyapunovMethod>("method");
  const auto job = std::make_shared<Lyapunov>(scenario, systems, method,
                                              readConstant(options["skip"], *scenario.model, "s"));
  const auto result = [=] {
    const GrowthLog& log = job->disturbance().log();
    const double exponent = job->exponent();
    return Datum::object()
        .with("exponent", exponent)
        .with("uncertainty", std::isfinite(exponent) ? log.standardError() : kNoValue)
        .with("method", format::wordFor(kLyapunovMethods, job->method()))
        .with("convergence", Datum::object()
                                 .with("t", Datum::column(log.times()))
                                 .with("exponent", Datum::column(log.exponents())))
        .with("end", job->disturbance().reached())
        .with(job->disturbance().outcome());
  };
  return {job, result};
}

}  // namespace

constexpr Analysis kLyapunovAnalysis{"lyapunov",
                                     "Estimate the largest Lyapunov exponent over the duration",
                                     {kLyapunovKeys, "LyapunovOptions"},
                                     beginLyapunov};

}  // namespace la
