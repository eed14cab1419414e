#pragma once

#include "core/logs/logmark.h"

#include <QByteArrayView>

#include <string>
#include <vector>

namespace Podhatch {

// The fields of one line of JSON or logfmt, in their order. A nested one has a key like `http.headers[0].name`.
// Keys and values are decoded and untrusted, and last until the next read(). Reading again allocates nothing.
class LogFields
{
public:
    static constexpr int deepest = 100;
    static constexpr qsizetype longestLine = qsizetype(1) << 20;
    static constexpr qsizetype mostFields = 10'000;

    LogShape read(QByteArrayView line); // Any shape but Fields leaves it empty.

    qsizetype count() const { return qsizetype(m_spans.size()); }
    QByteArrayView key(qsizetype index) const;
    QByteArrayView value(qsizetype index) const;
    qsizetype indexOf(QByteArrayView wanted, qsizetype from = 0) const; // -1 if no field is named so.
    // A name without indexes stands for every element of an array.
    static bool isNamed(QByteArrayView key, QByteArrayView wanted);

private:
    class JsonReader;
    struct Span
    {
        quint32 key;
        quint32 value;
        quint32 end;
    };

    LogShape readJson(QByteArrayView line);
    bool readLogfmt(QByteArrayView line);
    bool add(std::string_view key, std::string_view value); // False once it is full.

    std::string m_text;
    std::vector<Span> m_spans;
    std::string m_scratch;
};

} // namespace Podhatch
