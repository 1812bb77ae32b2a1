#include <collide/collide.hpp>
#include <iostream>

int main() {
    collide::World world;
    world.add(collide::rect({5, -1}, {0.01, 2}));
    const auto hit = world.cast(collide::circle({0, 0}, 1).moving({8, 0}));
    std::cout << "hit at " << hit.value().time << '\n';
}
