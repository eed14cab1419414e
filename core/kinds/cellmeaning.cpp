#include "core/kinds/cellmeaning.h"

#include "core/base/timestamp.h"

#include <QDateTime>
#include <QJsonValue>
#include <QStringList>

#include <algorithm>
#include <array>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

constexpr qint64 minute = 60;
constexpr qint64 hour = 60 * minute;
constexpr qint64 day = 24 * hour;
constexpr qint64 year = 365 * day;

// Takes the digits off the front of `text`.
std::optional<double> takeNumber(QStringView &text)
{
    qsizetype size = 0;
    double number = 0;
    for (; size < text.size() && text[size] >= u'0' && text[size] <= u'9'; ++size)
        number = number * 10 + (text[size].unicode() - u'0');
    text = text.sliced(size);
    return size > 0 && size < 19 ? std::optional(number) : std::nullopt;
}

} // namespace

QString formatAge(qint64 seconds)
{
    struct Form
    {
        qint64 below;
        qint64 unit;
        char suffix;
        qint64 finerUnit = 0;
        char finerSuffix = 0;
    };
    static constexpr std::array<Form, 9> forms{{{2 * minute, 1, 's'},
                                                {10 * minute, minute, 'm', 1, 's'},
                                                {3 * hour, minute, 'm'},
                                                {8 * hour, hour, 'h', minute, 'm'},
                                                {2 * day, hour, 'h'},
                                                {8 * day, day, 'd', hour, 'h'},
                                                {2 * year, day, 'd'},
                                                {8 * year, year, 'y', day, 'd'},
                                                {0, year, 'y'}}};
    seconds = std::max<qint64>(seconds, 0);
    const Form &form =
        *std::find_if(forms.begin(), forms.end() - 1, [seconds](const Form &each) { return seconds < each.below; });
    QString text = QString::number(seconds / form.unit) + QLatin1Char(form.suffix);
    if (const qint64 rest = form.finerUnit ? seconds % form.unit / form.finerUnit : 0; rest > 0)
        text += QString::number(rest) + QLatin1Char(form.finerSuffix);
    return text;
}

QString ageOf(const QJsonValue &timestamp)
{
    const std::optional<qint64> time = parseTimestamp(timestamp.toString().toLatin1());
    return time ? formatAge(QDateTime::currentSecsSinceEpoch() - *time / nanosecondsPerSecond) : QString();
}

std::optional<qint64> parseAge(QStringView text)
{
    static constexpr std::array<qint64, 5> units{1, minute, hour, day, year};
    if (text.isEmpty() || text.size() > 10)
        return {};
    qint64 seconds = 0;
    while (!text.isEmpty()) {
        const std::optional<double> count = takeNumber(text);
        const qsizetype unit = text.isEmpty() ? -1 : QStringView(u"smhdy").indexOf(text.front());
        if (!count || unit < 0)
            return {};
        seconds += qint64(*count) * units.at(size_t(unit));
        text = text.sliced(1);
    }
    return seconds;
}

std::optional<double> sortValue(QStringView cell)
{
    QStringView rest = cell;
    std::optional<double> number = takeNumber(rest);
    if (!number || rest.isEmpty() || rest.front() == u' ' || rest.front() == u'%')
        return number;
    if (rest.front() == u'/') {
        rest = rest.sliced(1);
        const std::optional<double> whole = takeNumber(rest);
        // Among equal shares, the larger whole comes later.
        return whole ? *number / std::max(*whole, 1.0) + *whole * 1e-9 : number;
    }
    if (const std::optional<qint64> age = parseAge(cell))
        return double(*age);
    if (const qsizetype power = QStringView(u"KMGTPE").indexOf(rest.front().toUpper());
        power >= 0 && rest.size() <= 2) {
        for (qsizetype i = 0; i <= power; ++i)
            *number *= rest.endsWith(u'i') ? 1024 : 1000;
        return number;
    }
    if (rest.count(u'.') == 3) {
        while (rest.startsWith(u'.')) {
            rest = rest.sliced(1);
            *number = *number * 256 + takeNumber(rest).value_or(0);
        }
        return number;
    }
    bool isNumber = false;
    const double real = cell.toDouble(&isNumber);
    return isNumber ? std::optional(real) : std::nullopt;
}

QString agedBy(const QString &cell, qint64 seconds)
{
    const QLatin1String suffix(cell.endsWith(" ago)"_L1) ? " ago)" : "");
    const qsizetype start = suffix.isEmpty() ? 0 : cell.lastIndexOf(u'(') + 1;
    const std::optional<qint64> age = parseAge(QStringView(cell).sliced(start).chopped(suffix.size()));
    return age ? QString(cell.first(start) + formatAge(*age + seconds) + suffix) : cell;
}

} // namespace Podhatch
