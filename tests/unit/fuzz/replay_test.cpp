#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>

#include "tests/fuzz/analysis.hpp"
#include "tests/fuzz/formula.hpp"
#include "tests/fuzz/notation.hpp"
#include "tests/fuzz/scenario.hpp"

namespace la {
namespace {

void replay(const char* folder, void (*target)(std::string_view)) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    EXPECT_NO_THROW(target(bytes)) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

TEST(FuzzInputs, FormulasDoNoHarm) { replay("tests/fuzz/inputs/formula", tryFormula); }

TEST(FuzzInputs, PastedFormulasDoNoHarm) { replay("tests/fuzz/inputs/notation", tryNotation); }

TEST(FuzzInputs, ScenariosDoNoHarm) { replay("tests/fuzz/inputs/scenario", tryScenario); }

TEST(FuzzInputs, AnalysesDoNoHarm) { replay("tests/fuzz/inputs/analysis", tryAnalysis); }

}  // namespace
}  // namespace la
