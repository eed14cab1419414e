#include "core/shell/heldkeys.h"

#include "core/base/text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString spelledKeys(QString keys)
{
    static const QRegularExpression pasteMarks(uR"(\x1b\[20[01]~)"_s);
    keys.remove(pasteMarks);
    for (const auto &[last, arrow] : {std::pair(u'A', u"↑"_s), {u'B', u"↓"_s}, {u'C', u"→"_s}, {u'D', u"←"_s}})
        keys.replace(u"\x1b["_s + last, arrow).replace(u"\x1bO"_s + last, arrow);
    keys.replace(u'\r', u'⏎').replace(u'\t', u'⇥').replace(u'\x7f', u'⌫');
    for (char16_t control = 0; control < u' '; ++control)
        keys.replace(QChar(control), u'^' + QString(QChar(control + u'@')));
    return printable(keys);
}

} // namespace

void HeldKeys::add(QByteArray keys, bool areSecret)
{
    static const QRegularExpression reports(uR"(\x1b\[([IO]|<[0-9;]+[Mm]|M[\s\S]{3}))"_s);
    if (keys.contains('\x1b'))
        keys = QString::fromLatin1(keys).remove(reports).toLatin1();
    m_areSecret |= areSecret && !keys.isEmpty();
    m_keys += keys;
}

// The start and the end, since either may be what does harm.
QString HeldKeys::shown(qsizetype mostCharacters) const
{
    const auto spelled = [this](const QByteArray &part) {
        static const QRegularExpression typed(u"[^\r]"_s);
        QString keys = QString::fromUtf8(part);
        return spelledKeys(m_areSecret ? keys.replace(typed, u"•"_s) : keys);
    };
    const qsizetype bytes = 4 * mostCharacters;
    const QString start = spelled(m_keys.left(bytes));
    if (m_keys.size() <= bytes && start.size() <= mostCharacters)
        return start;
    return start.left(mostCharacters / 2) + u'…' + spelled(m_keys.right(bytes)).right((mostCharacters - 1) / 2);
}

QByteArray HeldKeys::take()
{
    m_areSecret = false;
    return std::exchange(m_keys, {});
}

} // namespace Podhatch
