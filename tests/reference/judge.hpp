// Holds the library's answers to the contact rules.
#pragma once

#include <map>
#include <string>

#include "spec.hpp"

namespace reference {

struct Report {
    /// How often each kind of case was met, so that a test can tell that it tested something.
    std::map<std::string, int> seen;

    /// How often each rule was broken.
    std::map<std::string, int> broken;

    /// For each broken rule, the shortest case that shows it.
    std::map<std::string, std::string> examples;

    void record(const std::string& rule, const std::string& example);

    /// The broken rules with their examples; empty if there are none.
    [[nodiscard]] std::string faults() const;
};

/// Asks the library every pair question about `sweep`, and about the pair as it leaves the bounce.
void judge(const Case& sweep, Report& report);

/// Checks `inset(margin)` of a polygon with sharp corners.
void judge_inset(const Spec& polygon, double margin, Report& report);

}  // namespace reference
