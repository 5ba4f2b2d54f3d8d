# What the presets for other machines run: the engine's tests, with the bench signature among them.
foreach(folder core nes records tracking net players arena host)
  longbar_tests(${folder} longbar_${folder})
endforeach()
