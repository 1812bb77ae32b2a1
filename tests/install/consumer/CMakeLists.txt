cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(collide GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(collide)
else()
    find_package(collide ${VERSION} EXACT REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE collide::collide)
