target_sources(longbar_train PRIVATE value/checkpoint.cpp value/curriculum.cpp value/growth.cpp value/learner.cpp
  value/lessons.cpp value/play_outs.cpp value/self_play.cpp value/trainer.cpp
  value/marathon/scout_learner.cpp value/marathon/trainer.cpp value/marathon/unlucky_play.cpp)
