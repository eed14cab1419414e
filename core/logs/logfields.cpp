#include "core/logs/logfields.h"

#include <QString>

#include <simdjson.h>

#include <algorithm>

namespace Podhatch {

namespace {

// It needs no valid JSON, so it also judges a line that was cut off.
bool nestsTooDeep(QByteArrayView json)
{
    int depth = 0;
    bool isInString = false;
    for (qsizetype at = 0; at < std::min(json.size(), LogFields::longestLine) && depth <= LogFields::deepest; ++at) {
        const char byte = json[at];
        if (byte == '"')
            isInString = !isInString;
        else if (isInString)
            at += byte == '\\' ? 1 : 0;
        else if (byte == '{' || byte == '[')
            ++depth;
        else if ((byte == '}' || byte == ']') && --depth == 0)
            break;
    }
    return depth > LogFields::deepest;
}

bool isLogfmtKeyByte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') || byte == '_'
        || byte == '.' || byte == '-' || byte == '@' || byte == '/';
}

// Takes a value in Go's quotes off the front of `text`.
bool takeQuoted(std::string_view &text, std::string &value)
{
    constexpr std::string_view letters = "nrt\"\\";
    constexpr std::string_view meanings = "\n\r\t\"\\";
    value.clear();
    for (size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '"') {
            text.remove_prefix(at + 1);
            return true;
        }
        const char next = text[at] == '\\' && at + 1 < text.size() ? text[at + 1] : '\0';
        const size_t digits = next == 'u' ? 4 : 2;
        bool isCode = (next == 'u' || next == 'x') && at + 2 + digits <= text.size();
        const uint code = isCode ? QByteArrayView(text.data() + at + 2, qsizetype(digits)).toUInt(&isCode, 16) : 0;
        if (isCode) {
            value += next == 'x' ? std::string(1, char(code)) : QString(QChar(char16_t(code))).toStdString();
            at += digits + 1;
        } else if (const size_t letter = next == '\0' ? letters.npos : letters.find(next); letter != letters.npos) {
            value += meanings[letter];
            ++at;
        } else {
            value += text[at];
        }
    }
    return false;
}

} // namespace

// simdjson's On Demand interface keeps a number as it was written, so that a long id loses no digit.
class LogFields::JsonReader
{
public:
    explicit JsonReader(LogFields &fields)
        : m_fields(fields)
    {
    }

    bool isFull() const { return m_isFull; }

    bool readObject(simdjson::ondemand::object object, int depth)
    {
        const size_t start = m_path.size();
        bool isEmpty = true;
        for (auto field : object) {
            std::string_view key;
            simdjson::ondemand::value value;
            if (field.unescaped_key().get(key) != simdjson::SUCCESS || field.value().get(value) != simdjson::SUCCESS)
                return false;
            if (depth > 1)
                m_path += '.';
            m_path += key;
            if (!readValue(value, depth))
                return false;
            m_path.resize(start);
            isEmpty = false;
        }
        return !isEmpty || (depth > 1 && add("{}"));
    }

private:
    bool readArray(simdjson::ondemand::array array, int depth)
    {
        const size_t start = m_path.size();
        int index = 0;
        for (auto element : array) {
            simdjson::ondemand::value value;
            m_path += '[' + std::to_string(index++) + ']';
            if (element.get(value) != simdjson::SUCCESS || !readValue(value, depth))
                return false;
            m_path.resize(start);
        }
        return index > 0 || add("[]");
    }

    bool readValue(simdjson::ondemand::value &value, int depth)
    {
        std::string_view text = value.raw_json_token();
        const char first = text.empty() ? '\0' : text.front();
        if (first == '"')
            return value.get_string().get(text) == simdjson::SUCCESS && add(text);
        if (first == '{') {
            simdjson::ondemand::object object;
            return depth < deepest && value.get_object().get(object) == simdjson::SUCCESS
                && readObject(object, depth + 1);
        }
        if (first == '[') {
            simdjson::ondemand::array array;
            return depth < deepest && value.get_array().get(array) == simdjson::SUCCESS && readArray(array, depth + 1);
        }
        while (!text.empty() && uchar(text.back()) <= ' ')
            text.remove_suffix(1);
        // The last two are not JSON, but Python writes them.
        return (first == '-' || (first >= '0' && first <= '9') || text == "true" || text == "false" || text == "null"
                || text == "NaN" || text == "Infinity")
            && add(text);
    }

    bool add(std::string_view value)
    {
        m_isFull = !m_fields.add(m_path, value);
        return !m_isFull;
    }

    LogFields &m_fields;
    std::string m_path;
    bool m_isFull = false;
};

LogShape LogFields::read(QByteArrayView line)
{
    m_text.clear();
    m_spans.clear();
    line = line.trimmed();
    LogShape shape = LogShape::Plain;
    if (line.startsWith('{'))
        shape = readJson(line);
    else if (line.startsWith('['))
        shape = nestsTooDeep(line) ? LogShape::TooDeep : LogShape::Plain;
    else if (line.size() <= longestLine && readLogfmt(line))
        shape = LogShape::Fields;
    if (shape != LogShape::Fields)
        m_spans.clear();
    return shape;
}

LogShape LogFields::readJson(QByteArrayView line)
{
    thread_local simdjson::ondemand::parser parser;
    JsonReader reader(*this);
    if (line.size() <= longestLine) {
        m_scratch.assign(line.data(), size_t(line.size())).append(simdjson::SIMDJSON_PADDING, ' ');
        simdjson::ondemand::document document;
        simdjson::ondemand::object object;
        if (parser.iterate(m_scratch.data(), size_t(line.size()), m_scratch.size()).get(document) == simdjson::SUCCESS
            && document.get_object().get(object) == simdjson::SUCCESS && reader.readObject(object, 1)
            && document.current_location().error() == simdjson::OUT_OF_BOUNDS) // Nothing follows the object.
            return LogShape::Fields;
    }
    if (nestsTooDeep(line))
        return LogShape::TooDeep;
    return reader.isFull() || (line.size() > longestLine && line.startsWith("{\"")) ? LogShape::TooLarge
                                                                                    : LogShape::Plain;
}

// Every word must be a pair, since prose has an = now and then.
bool LogFields::readLogfmt(QByteArrayView line)
{
    std::string_view rest(line.data(), size_t(line.size()));
    while (!rest.empty()) {
        const size_t size = size_t(std::ranges::find_if_not(rest, isLogfmtKeyByte) - rest.begin());
        if (size == 0 || size == rest.size() || rest[size] != '=' || rest.front() == '-')
            return false;
        const std::string_view name = rest.substr(0, size);
        rest.remove_prefix(size + 1);
        std::string_view text;
        if (rest.starts_with('"')) {
            if (!takeQuoted(rest, m_scratch) || (!rest.empty() && rest.front() != ' '))
                return false;
            text = m_scratch;
        } else {
            text = rest.substr(0, rest.find(' '));
            rest.remove_prefix(text.size());
        }
        if (!add(name, text))
            return false;
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    }
    return count() > 1 || indexOf("msg") == 0;
}

bool LogFields::add(std::string_view key, std::string_view value)
{
    // Each nested field repeats its parents' keys, so the text can outgrow its line.
    if (count() == mostFields || std::ssize(m_text) + std::ssize(key) > 4 * longestLine)
        return false;
    const auto start = quint32(m_text.size());
    m_text.append(key).append(value);
    m_spans.push_back({start, start + quint32(key.size()), quint32(m_text.size())});
    return true;
}

QByteArrayView LogFields::key(qsizetype index) const
{
    const Span &span = m_spans[size_t(index)];
    return {m_text.data() + span.key, qsizetype(span.value - span.key)};
}

QByteArrayView LogFields::value(qsizetype index) const
{
    const Span &span = m_spans[size_t(index)];
    return {m_text.data() + span.value, qsizetype(span.end - span.value)};
}

bool LogFields::isNamed(QByteArrayView key, QByteArrayView wanted)
{
    qsizetype matched = 0;
    for (qsizetype at = 0; at < key.size(); ++at) {
        if (matched < wanted.size() && key[at] == wanted[matched])
            ++matched;
        else if (key[at] != '[' || (at = key.indexOf(']', at)) < 0)
            return false;
    }
    return matched == wanted.size();
}

qsizetype LogFields::indexOf(QByteArrayView wanted, qsizetype from) const
{
    for (qsizetype index = from; index < count(); ++index) {
        if (isNamed(key(index), wanted))
            return index;
    }
    return -1;
}

} // namespace Podhatch
