project('consumer', 'cpp', default_options: ['buildtype=release', 'werror=true'])
executable('app', 'main.cpp', link_with: static_library('shape', 'shape.cpp'))
