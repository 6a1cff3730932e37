#pragma once

// What the commands of TeX and the named characters of Mathematica stand for.

#include <optional>
#include <string>
#include <string_view>

namespace la::notation {

// The letter of a command such as theta, varphi or ell; empty if it is none.
std::string letterOfCommand(const std::string& command);
// The mark that a command is read as. It is empty for one that only changes the look.
std::optional<std::string_view> markOfCommand(std::string_view command);
// The character that \[name] stands for; 0 if it is unknown.
char32_t namedCharacter(std::string name);
// "phi" for "varphi", and "l" for "ell"; empty for a letter that is no other's variant.
std::string_view plainVariantOf(std::string_view letter);

}  // namespace la::notation
