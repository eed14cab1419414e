#include "core/cluster/apitarget.h"

#include <QUrl>

using namespace Qt::StringLiterals;

namespace Podhatch {

QByteArray apiTarget(const QStringList &segments, const QueryItems &query)
{
    QByteArray target;
    for (const QString &segment : segments) {
        // No name is "." or "..", and as path segments they would lead to another resource.
        target +=
            '/'
            + (segment == "."_L1 || segment == ".."_L1 ? segment.toUtf8() + "%20" : QUrl::toPercentEncoding(segment));
    }
    char separator = '?';
    for (const auto &[name, value] : query) {
        if (!value.isEmpty() || name == "command")
            target += std::exchange(separator, '&') + name + '=' + value.toPercentEncoding();
    }
    return target;
}

} // namespace Podhatch
