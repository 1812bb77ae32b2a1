find_package(box2d REQUIRED)
find_library(CHIPMUNK chipmunk REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(bench_support STATIC EXCLUDE_FROM_ALL ${support})
set_target_properties(bench_support PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(bench_support PUBLIC collide::collide box2d::box2d ${CHIPMUNK})
target_compile_options(bench_support PUBLIC -Wall -Wextra -ffp-contract=off)

# Each file here is a group of rows and a program of its own, so scripts/bench builds only what it runs.
file(GLOB groups CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS groups)
    cmake_path(GET source STEM group)
    add_executable(bench_${group} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(bench_${group} PRIVATE bench_support)
endforeach()

set(reference ${CMAKE_CURRENT_SOURCE_DIR}/../tests/reference)
target_sources(bench_accuracy PRIVATE ${reference}/pair.cpp ${reference}/solid.cpp ${reference}/spec.cpp)
