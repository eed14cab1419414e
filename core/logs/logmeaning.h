#pragma once

#include "core/logs/logfields.h"

#include <QByteArray>

#include <optional>

// Where the common logging libraries put a line's level, time and message.
namespace Podhatch {

LogLevel levelNamed(QByteArrayView name); // In any case: "warn", "WARNING", "wrn"…
const char *nameOf(LogLevel level);       // In capitals, and at most five letters.
LogLevel levelOfPlainLine(QByteArrayView line);

// Which fields have those roles. -1 where none has.
struct LogRoles
{
    static LogRoles of(const LogFields &fields);

    qsizetype level = -1;
    qsizetype time = -1;
    qsizetype message = -1;
};

LogLevel levelOf(const LogFields &fields);
std::optional<qint64> timeOfField(QByteArrayView value);        // In nanoseconds. Nothing for a time without a zone.
QByteArray messageOf(const LogFields &fields, qsizetype index); // With the holes of a Serilog template filled.
bool isErrorKey(QByteArrayView key);
bool isTraceKey(QByteArrayView key);

} // namespace Podhatch
