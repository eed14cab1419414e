#include "core/logs/logmeaning.h"

#include "core/base/timestamp.h"
#include "core/logs/logtext.h"

#include <algorithm>
#include <array>
#include <span>

using namespace std::string_view_literals;

namespace Podhatch {

namespace {

// Each in the order of preference, and in small letters.
constexpr std::array levelKeys{
    "level"sv,        "severity"sv,      "levelname"sv,    "log.level"sv,        "lvl"sv,
    "@l"sv,           "@level"sv,        "loglevel"sv,     "log_level"sv,        "level_name"sv,
    "log.severity"sv, "severity_text"sv, "severitytext"sv, "record.level.name"sv};
constexpr std::array timeKeys{"time"sv, "ts"sv, "timestamp"sv, "@timestamp"sv, "@t"sv, "t"sv, "asctime"sv};
constexpr std::array messageKeys{"msg"sv,         "message"sv,         "@m"sv,       "renderedmessage"sv,
                                 "@mt"sv,         "messagetemplate"sv, "@message"sv, "fields.message"sv,
                                 "textpayload"sv, "record.message"sv,  "event"sv,    "log"sv};
constexpr std::array errorKeys{"error"sv, "err"sv, "error.message"sv, "err.message"sv, "exception.message"sv};
constexpr std::array traceNames{"stack"sv,     "stacktrace"sv, "stack_trace"sv,  "exception"sv, "exc_info"sv,
                                "traceback"sv, "backtrace"sv,  "errorverbose"sv, "@x"sv};

bool isSameWord(QByteArrayView text, std::string_view word)
{
    return size_t(text.size()) == word.size() && qstrnicmp(text.data(), word.data(), word.size()) == 0;
}

size_t rankIn(std::span<const std::string_view> words, QByteArrayView text)
{
    return size_t(std::ranges::find_if(words, [text](std::string_view word) { return isSameWord(text, word); })
                  - words.begin());
}

qsizetype bestField(const LogFields &fields, std::span<const std::string_view> keys)
{
    qsizetype best = -1;
    size_t bestRank = keys.size();
    for (qsizetype index = 0; index < fields.count() && bestRank > 0; ++index) {
        if (const size_t rank = rankIn(keys.first(bestRank), fields.key(index)); rank < bestRank) {
            bestRank = rank;
            best = index;
        }
    }
    return best;
}

// A name comes before a number, because libraries that write both number their levels in ways of their own.
std::pair<qsizetype, LogLevel> levelField(const LogFields &fields)
{
    std::pair<qsizetype, LogLevel> numbered{-1, LogLevel::None};
    for (qsizetype index = 0; index < fields.count(); ++index) {
        if (rankIn(levelKeys, fields.key(index)) == levelKeys.size())
            continue;
        if (const LogLevel level = levelNamed(fields.value(index)); level != LogLevel::None)
            return {index, level};
        if (const int number = fields.value(index).toInt(); number >= 10 && number < 70) // pino's and bunyan's.
            numbered = {index, LogLevel(number / 10)};
    }
    return numbered;
}

bool isAsciiLetter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

bool isAsciiDigit(char byte)
{
    return byte >= '0' && byte <= '9';
}

// "E0102 15:04:05.000000"
LogLevel levelOfKlogLine(QByteArrayView line)
{
    if (line.size() < 14 || line[5] != ' ' || line[8] != ':' || !std::ranges::all_of(line.sliced(1, 4), isAsciiDigit))
        return LogLevel::None;
    const size_t letter = "IWEF"sv.find(line[0]);
    return letter == std::string_view::npos ? LogLevel::None : LogLevel(size_t(LogLevel::Info) + letter);
}

// Prose says "error" too, so the word must stand where a logger would put it.
bool standsAsLevel(QByteArrayView line, qsizetype start, qsizetype end)
{
    const QByteArrayView front = line.first(start);
    const char before = start > 0 ? line[start - 1] : ' ';
    const char after = end < line.size() ? line[end] : ' ';
    if ((before == '[' && after == ']') || (before == '\t' && after == '\t') || (start == 0 && after == ':'))
        return true;
    if (front.endsWith("level=") || front.endsWith("\"level\":\"") || front.endsWith("\"level\": \""))
        return true;
    const bool isInCapitals =
        std::ranges::all_of(line.sliced(start, end - start), [](char each) { return each < 'a'; });
    const bool followsStamp = start == 0 || isAsciiDigit(line[0]) || line[0] == '[';
    return isInCapitals && followsStamp && " \t[|<("sv.find(before) != std::string_view::npos
        && " \t]|>):"sv.find(after) != std::string_view::npos;
}

} // namespace

LogLevel levelNamed(QByteArrayView name)
{
    using L = LogLevel;
    static constexpr std::pair<std::string_view, LogLevel> names[]{
        {"info", L::Info},   {"error", L::Error},    {"warn", L::Warning},   {"warning", L::Warning},
        {"debug", L::Debug}, {"trace", L::Trace},    {"fatal", L::Fatal},    {"information", L::Info},
        {"notice", L::Info}, {"inf", L::Info},       {"err", L::Error},      {"eror", L::Error},
        {"fail", L::Error},  {"severe", L::Error},   {"wrn", L::Warning},    {"dbg", L::Debug},
        {"dbug", L::Debug},  {"fine", L::Debug},     {"verbose", L::Trace},  {"trc", L::Trace},
        {"trce", L::Trace},  {"vrb", L::Trace},      {"critical", L::Fatal}, {"crit", L::Fatal},
        {"ftl", L::Fatal},   {"panic", L::Fatal},    {"dpanic", L::Fatal},   {"alert", L::Fatal},
        {"emerg", L::Fatal}, {"emergency", L::Fatal}};
    // slog writes "INFO+2" for a level between two others.
    if (name.size() > 2 && isAsciiDigit(name.back()) && (name[name.size() - 2] == '+' || name[name.size() - 2] == '-'))
        name.chop(2);
    for (const auto &[word, level] : names) {
        if (isSameWord(name, word))
            return level;
    }
    return LogLevel::None;
}

const char *nameOf(LogLevel level)
{
    return std::array{"", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"}.at(size_t(level));
}

LogLevel levelOfPlainLine(QByteArrayView line)
{
    line.truncate(std::min<qsizetype>(line.size(), 160));
    QByteArray uncoloured;
    if (line.contains('\x1b'))
        line = uncoloured = LogText::parse(line).text.toUtf8();
    if (const LogLevel level = levelOfKlogLine(line); level != LogLevel::None)
        return level;
    qsizetype end = 0;
    for (int words = 0; words < 8 && end < line.size(); ++words) {
        const qsizetype start = std::find_if(line.begin() + end, line.end(), isAsciiLetter) - line.begin();
        end = std::find_if_not(line.begin() + start, line.end(), isAsciiLetter) - line.begin();
        if (end - start < 3 || !standsAsLevel(line, start, end))
            continue;
        if (const LogLevel level = levelNamed(line.sliced(start, end - start)); level != LogLevel::None)
            return level;
    }
    return LogLevel::None;
}

LogRoles LogRoles::of(const LogFields &fields)
{
    return {levelField(fields).first, bestField(fields, timeKeys), bestField(fields, messageKeys)};
}

LogLevel levelOf(const LogFields &fields)
{
    const LogLevel level = levelField(fields).second;
    // Serilog's compact form leaves out the usual level.
    return level == LogLevel::None && fields.indexOf("@t") >= 0 ? LogLevel::Info : level;
}

std::optional<qint64> timeOfField(QByteArrayView value)
{
    if (value.size() > 40)
        return {};
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    // Seconds, or a thousandth of the unit before. Only one of them gives a year from 2001 to 2128.
    for (const double scale : {1e9, 1e6, 1e3, 1.0}) {
        if (isNumber && number * scale >= 1e18 && number * scale < 5e18)
            return qRound64(number * scale / 1000) * 1000;
    }
    QByteArray text = value.toByteArray();
    if (text.size() > 20 && text[10] == ' ')
        text[10] = 'T';
    if (const qsizetype sign = text.size() - 5; sign >= 19 && (text[sign] == '+' || text[sign] == '-'))
        text.insert(sign + 3, ':');
    return parseTimestamp(text);
}

QByteArray messageOf(const LogFields &fields, qsizetype index)
{
    if (index < 0)
        return {};
    QByteArrayView rest = fields.value(index);
    const bool isTemplate = isSameWord(fields.key(index), "@mt") || isSameWord(fields.key(index), "messagetemplate");
    QByteArray message;
    for (int holes = 0; isTemplate && holes < 32 && message.size() < LogFields::longestLine; ++holes) {
        const qsizetype open = rest.indexOf('{');
        const qsizetype close = open < 0 ? -1 : rest.indexOf('}', open);
        if (close < 0)
            break;
        const QByteArrayView hole = rest.sliced(open + 1, close - open - 1);
        const QByteArray name(hole.data(), std::ranges::find_first_of(hole, ":,"sv) - hole.begin());
        const qsizetype field = std::max(fields.indexOf(name), fields.indexOf(QByteArray("Properties." + name)));
        if (field < 0)
            message.append(rest.first(close + 1));
        else
            message.append(rest.first(open)).append(fields.value(field));
        rest = rest.sliced(close + 1);
    }
    return message.append(rest);
}

bool isErrorKey(QByteArrayView key)
{
    return rankIn(errorKeys, key) < errorKeys.size();
}

bool isTraceKey(QByteArrayView key)
{
    return rankIn(traceNames, key.sliced(key.lastIndexOf('.') + 1)) < traceNames.size();
}

} // namespace Podhatch
