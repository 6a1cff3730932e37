#pragma once

#include <string>
#include <vector>

namespace la {

using NameList = std::vector<std::string>;

bool isListed(const NameList& names, const std::string& name);
void listOnce(NameList& names, const std::string& name);

// Throws a ScenarioError for a text that is too long to take apart.
void checkLength(const std::string& text);

// With their dots.
NameList variablesIn(const std::string& formula);
NameList basesIn(const std::string& formula);
std::string renamed(std::string formula, const std::string& name, const std::string& text);
// By its spelling alone.
bool isCoordinateLike(const std::string& name);

}  // namespace la
