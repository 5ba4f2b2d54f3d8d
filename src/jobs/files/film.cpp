#include "jobs/files/film.hpp"

namespace longbar {

namespace {

constexpr int kScale = 2;

}  // namespace

Result<std::unique_ptr<Film>> Film::open(const std::string& path, const std::vector<std::string>& notes,
                                         double frames_per_second, int threads) {
    LONGBAR_TRY(writer, VideoWriter::open(path, frames_per_second, threads));
    return std::make_unique<Film>(std::move(writer), notes);
}

Film::Film(std::unique_ptr<VideoWriter> writer, const std::vector<std::string>& notes)
    : writer_(std::move(writer)), painter_(kScale, notes), replay_([this](const Scene& scene) { add(scene); }) {}

void Film::set_notes(const std::vector<std::string>& notes) { painter_ = ScenePainter(kScale, notes); }

}  // namespace longbar
