// The pair queries against the reference.
#include "reference/cases.hpp"
#include "verdict.hpp"

using namespace reference;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Dice dice({data, size});
    const int family = dice.whole(0, static_cast<int>(families().size()) - 1);
    const auto a = static_cast<Shape>(dice.whole(0, small_shapes - 1));
    const bool large = dice.one_in(50);  // these are slow to judge
    const auto b = static_cast<Shape>(large ? small_shapes + dice.whole(0, 1)
                                            : dice.whole(0, small_shapes - 1));
    Report report;
    judge(families()[static_cast<std::size_t>(family)].draw(dice, a, b), report);
    require(report);
    return 0;
}
