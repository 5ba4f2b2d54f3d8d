#include "jobs/files/recording.hpp"

#include <utility>

#include "core/text.hpp"
#include "host/record_files.hpp"

namespace longbar::jobs {

namespace {

void keep_first_turns(std::vector<GameRecord>& records, std::size_t room) {
    auto end = records.begin();
    for (; end != records.end() && room > 0; ++end) {
        if (end->turns.size() > room) {
            end->turns.resize(room);
            end->final_score.reset();
        }
        room -= end->turns.size();
    }
    records.erase(end, records.end());
}

}  // namespace

Status write_recording(const std::string& path, std::vector<GameRecord> records, std::int64_t played,
                       Context& context) {
    for (std::size_t room = most_turns_in(path);;) {
        keep_first_turns(records, room);
        LONGBAR_TRY(bytes, format_records(path, records));
        const std::size_t kept = turn_count(records);
        if (bytes.size() > kMaxRecordFileBytes) {
            room = kept * kMaxRecordFileBytes / (bytes.size() + kMegabyte);
            continue;
        }
        if (std::cmp_less(kept, played)) {
            context.warn(fmt::format("{} is full; it keeps the first {} of {}", path,
                                     with_commas(static_cast<std::int64_t>(kept)), counted(played, "placement")));
        }
        return write_file(path, bytes);
    }
}

}  // namespace longbar::jobs
