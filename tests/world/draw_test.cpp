// Strokes and SVG.
#include <algorithm>

#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace scenes;

namespace {

std::size_t contacts_marked(const std::vector<Entity>& shapes) {
    World world;
    for (const Entity& shape : shapes) {
        world.add(shape);
    }
    const std::size_t strokes_a_cross = 2;
    return (strokes(world, {.contacts = true}).size() - strokes(world).size()) / strokes_a_cross;
}

}  // namespace

TEST_CASE("strokes follow the outlines, and mark what is asked for") {
    World world;
    world.add(between(-5, 5, -1, 0));
    world.add(capsule({0, 1}, {0, 3}, 1).moving({2, 0}));

    const std::vector<Stroke> lines = strokes(world);
    REQUIRE(lines.size() == 2);
    for (std::size_t i = 0; i < lines.size(); ++i) {
        CHECK(lines[i].points.front() == lines[i].points.back());
        for (const Vec2& at : lines[i].points) {
            CHECK(distance(point(at), world.entity(world.bodies()[i])) == 0);
        }
    }
    CHECK(strokes(world, {.velocities = true}).back().points[1] == Vec2(2, 2));
    const Stroke normal = strokes(world, {.contacts = true, .normals = true}).back();
    CHECK(normal.points[0] == Vec2(0, 0));
    CHECK((normal.points[1].x() == 0 && normal.points[1].y() > 0));
}

TEST_CASE("every ball on a long floor has its mark, whichever was added first") {
    std::vector<Entity> shapes{between(-1e4, 1e4, -1, 0)};
    for (int i = 0; i < 30; ++i) {
        shapes.push_back(circle({3 * i, 1}, 1));
    }
    CHECK(contacts_marked(shapes) == 30);
    std::reverse(shapes.begin(), shapes.end());
    CHECK(contacts_marked(shapes) == 30);
}

TEST_CASE("the marks on a heap grow with its bodies, not with its pairs") {
    CHECK(contacts_marked(std::vector(200, circle({0, 0}, 1))) <= 16 * 200);
}

TEST_CASE("a label stays text whatever its bytes") {
    World world;
    CHECK_THAT(to_svg(world), ContainsSubstring("width=\"40\""));
    world.add(circle({0, 0}, 1));
    const auto labelled = [&](const std::string& text) {
        return to_svg(world, {.label = [&](Body) { return text; }});
    };
    CHECK_THAT(labelled("<b>&\"é😀"), ContainsSubstring(">&lt;b&gt;&amp;&quot;é😀</text>"));
    CHECK_THAT(labelled("\x01\xC0\x80\xED\xA0\x80\xE2"), ContainsSubstring(">�������</text>"));
}
