// Debian has fmt and Highway for the host alone, so the few compiled parts that the engine needs are made here.
#ifdef __wasm__
#include <fmt/format-inl.h>
#include <hwy/base.h>

template auto fmt::detail::dragonbox::to_decimal(float) noexcept -> decimal_fp<float>;
template auto fmt::detail::dragonbox::to_decimal(double) noexcept -> decimal_fp<double>;
template auto fmt::detail::thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl(locale_ref) -> char;
#if FMT_VERSION / 10000 == 10
template void fmt::detail::vformat_to(buffer<char>&, string_view, vformat_args<>::type, locale_ref);
#endif

void hwy::Abort(const char* /*file*/, int /*line*/, const char* /*format*/, ...) { __builtin_trap(); }
#endif
