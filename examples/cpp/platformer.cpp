// A player drops onto a floor of tiles, runs along it through a coin, and is stopped by a wall.
#include <collide/collide.hpp>
#include <iostream>

int main() {
    using namespace collide;
    World world;
    for (int x = 0; x < 10; ++x) {
        world.add(rect({x, -1}, {1, 1}));
    }
    world.add(rect({10, 0}, {0.01, 5}));
    const Body coin = world.add(circle({6, 0.5}, 0.25), {.sensor = true});
    const Body player = world.add(rect({0, 3}, {1, 2}));

    for (int frame = 1; frame <= 30; ++frame) {
        for (const Hit& hit : world.move(player, {0.5, -0.5}).hits) {
            if (hit.body == coin) {
                std::cout << "took the coin in frame " << frame << '\n';
                world.remove(coin);
            }
        }
    }
    const Vec2 end = world.entity(player).position();
    std::cout << "stopped at " << end.x() << ", " << end.y() << '\n';
}
