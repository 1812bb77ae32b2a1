// Fires ever faster shots at a thin wall. Testing for overlap once a frame soon misses them all;
// sweeping each frame finds every one.
#include <collide/collide.hpp>
#include <iomanip>
#include <iostream>

int main() {
    using namespace collide;
    const Entity wall = rect({10, -1}, {0.01, 2});

    std::cout << "units a frame   overlap test   sweep\n";
    for (int speed = 1; speed <= 10'000'000; speed *= 10) {
        Entity shot = circle({0.03, 0}, 0.1).moving({speed / 10.0, 0});
        bool overlapped = false;
        std::optional<Collision> hit;
        while (shot.position().x() < 20) {
            hit = hit ? hit : dynamic_collision(shot, wall);
            shot = shot.advanced(1);
            overlapped = overlapped || intersection(shot, wall);
        }
        std::cout << std::setprecision(7) << std::setw(13) << speed / 10.0 << "   "
                  << (overlapped ? "hit   " : "MISSED") << "         ";
        if (!hit) {
            std::cout << "MISSED\n";
            return 1;
        }
        std::cout << "hit at x = " << hit->point.x() << '\n';
    }
}
