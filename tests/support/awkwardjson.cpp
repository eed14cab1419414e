#include "tests/support/awkwardjson.h"

#include <QJsonArray>
#include <QRandomGenerator>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString characterAt(char32_t code)
{
    return QStringView(QChar::fromUcs4(code)).toString();
}

QString awkwardPiece(QRandomGenerator &random)
{
    static const QStringList words =
        u"null Null ~ true No on y = << --- ... - ? : # 0 007 0x1F 0o7 0b1 1_000 +_1 ._ 1e3 .5 -.inf .NaN 1:30 "
        u"2001-01-01 "
        u"2001-01-01T10:00:00,5Z !!str &a *a | >- % @ ` ' \" \\ \\n \\ud83d \\ufeff [ ] { } , word •••••••• é"_s.split(
            u' ');
    static const QList<char32_t> marks{0,      4,      0x1b,   0x7f,   0x85,    0x9b,    0xa0,    0x301,
                                       0x200b, 0x2028, 0x2029, 0x202e, 0x3000,  0xe000,  0xfdd0,  0xfeff,
                                       0xfffc, 0xfffd, 0xfffe, 0xffff, 0x1f600, 0x1fffe, 0x10ffff};
    switch (random.bounded(12)) {
    case 0:
        return characterAt(0xfeff);
    case 1:
    case 2:
        return characterAt(marks[random.bounded(marks.size())]);
    case 3:
        return characterAt(random.bounded(0x100));
    case 4: {
        const char32_t code = random.bounded(random.bounded(2) == 0 ? 0x10000 : 0x110000);
        return characterAt(QChar::isSurrogate(code) ? U'x' : code);
    }
    case 5:
    case 6:
    case 7:
        return u"\n\n\n  \t\r"_s.sliced(random.bounded(7), 1);
    default:
        return words[random.bounded(words.size())];
    }
}

QString awkwardText(QRandomGenerator &random)
{
    QString text;
    for (int pieces = random.bounded(random.bounded(3) == 0 ? 12 : 4); pieces > 0; --pieces)
        text += awkwardPiece(random);
    return random.bounded(60) == 0 ? text.repeated(random.bounded(400)) : text;
}

QJsonValue awkwardValue(QRandomGenerator &random)
{
    constexpr qint64 largest = std::numeric_limits<qint64>::max();
    static const QJsonArray others{largest, -largest, (qint64(1) << 53) + 1, 0.1,         1e21, -1e-7,
                                   1.5e300, true,     QJsonObject(),         QJsonArray()};
    switch (random.bounded(12)) {
    case 0:
        return others[random.bounded(others.size())];
    case 1:
        return QJsonArray{awkwardValue(random), awkwardValue(random)};
    case 2:
        return awkwardJson(random.generate(), 2);
    default:
        return awkwardText(random);
    }
}

} // namespace

QJsonObject awkwardJson(quint32 seed, int entries)
{
    QRandomGenerator random(seed);
    QJsonObject object;
    for (; entries > 0; --entries) {
        const QString key = awkwardText(random);
        const QJsonValue value = awkwardValue(random);
        // Qt 6.8's own QJsonObject::insert() crashes on an empty key beside one that is not ASCII.
        if (!key.isEmpty() || QT_VERSION < QT_VERSION_CHECK(6, 8, 0))
            object.insert(key, value);
    }
    return object;
}

} // namespace Podhatch
