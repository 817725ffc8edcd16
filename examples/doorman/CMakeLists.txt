cmake_minimum_required(VERSION 3.25)
project(doorman CXX)

find_package(undercroft REQUIRED)
add_executable(doorman doorman.cpp)
target_link_libraries(doorman PRIVATE undercroft::undercroft)
