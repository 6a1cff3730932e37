#pragma once

#include "analysis/periodic.hpp"
#include "analysis/registry/options.hpp"

namespace la {

namespace format {
inline constexpr std::array kOrbitKeys{
    formula("section", "A formula or equation that the orbit crosses, an event's name, or CONTACT.impact")
        .titled("Section"),
    kDirection.byDefault(Direction::up),
    amount("period", "Instead of a section: the orbit's period, such as that of a drive")
        .in("s")
        .titled("Period"),
    whole("returns", "How many times the orbit crosses the section; by default that of the nearest")
        .within(1, kMaxReturns)
        .titled("Crossings"),
};
}  // namespace format

// From kOrbitKeys, with no columns.
PeriodicRequest readOrbit(const Options& options, const Scenario& scenario);

}  // namespace la
