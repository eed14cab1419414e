#include "core/base/shellword.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

// The shells differ on a backslash inside single quotes, so it stands outside them.
QString shellWord(QString text)
{
    static const QRegularExpression plain(uR"(\A[A-Za-z0-9_./:@=-]+\z)"_s);
    static const QRegularExpression outside(uR"((['\\]))"_s);
    if (plain.match(text).hasMatch())
        return text;
    return u'\'' + text.replace(outside, uR"('\\1')"_s) + u'\'';
}

} // namespace Podhatch
