#pragma once

#include <memory>
#include <string>
#include <vector>

#include "draw/replay.hpp"
#include "draw/scene_painter.hpp"
#include "video/encoder.hpp"

namespace longbar {

// Games drawn into a video file, from the console's scenes or from recorded turns.
class Film {
public:
    static constexpr double kReplayRate = 60;

    // `notes` stand beside the field.
    static Result<std::unique_ptr<Film>> open(const std::string& path, const std::vector<std::string>& notes,
                                              double frames_per_second, int threads = 0);

    Film(std::unique_ptr<VideoWriter> writer, const std::vector<std::string>& notes);
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;

    void set_notes(const std::vector<std::string>& notes);
    void add(const Scene& scene) { writer_->add(painter_.paint(scene)); }
    Replay& replay() { return replay_; }

    // The file appears when this succeeds.
    Status finish() { return writer_->finish(); }

private:
    std::unique_ptr<VideoWriter> writer_;
    ScenePainter painter_;
    Replay replay_;
};

}  // namespace longbar
