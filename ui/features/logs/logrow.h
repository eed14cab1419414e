#pragma once

#include "core/logs/logdocument.h"
#include "ui/kit/theme.h"

#include <QSet>
#include <QTextLayout>

namespace Podhatch {

struct LogColumn
{
    static constexpr qsizetype widest = 40;

    QString cellOf(const LogFields &fields) const;

    QByteArray key;
    qsizetype width = 0;
};

// The user's choices of how lines look.
struct LogLook
{
    bool isRaw = false;
    QList<LogColumn> columns;
    QList<QColor> clusterColours; // By source. Invalid where a context has none.
    LogPattern highlight;
    qint64 match = -1;
    QSet<qint64> opened; // The lines that show all their fields.
};

// One line of a log as text with formats. Fields and stack traces follow it, each after a QChar::LineSeparator.
struct LogRow
{
    static constexpr int indent = 14; // The least that those have, in characters.

    struct Field
    {
        int start;
        int end;
        QByteArray key;
        QByteArray value;
    };

    static LogRow of(const LogDocument &document, const LogLook &look, qint64 number);
    static QString header(const LogDocument::Prefix &prefix, const QList<LogColumn> &columns);

    const Field *fieldAt(int offset) const;

    QString text;
    QList<QTextLayout::FormatRange> formats;
    LogMark mark;
    int prefixSize = 0;
    int levelStart = -1; // Where the level's name is, if the row has a place for it.
    bool canOpen = false;
    QList<Field> fields; // If it is open.
};

QString fieldText(QByteArrayView bytes, qsizetype most); // Decoded bytes of a field, made safe for one line.
QTextCharFormat inked(const QColor &ink, const QColor &paper = {});
Tone toneOf(LogLevel level);

} // namespace Podhatch
