#include "core/route/hop.h"

#include "core/base/text.h"
#include "core/base/tr.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

QString Hop::summary() const
{
    const QString address = printable(server.address.text());
    const QString where = profileName.isEmpty() ? address : u"%1 (%2)"_s.arg(profileName, address);
    return server.hasLogin() ? Tr::tr("%1 as %2").arg(where, printable(server.user)) : where;
}

QString Hop::confirmationAdvice() const
{
    const QString quotedName = u'\'' + QString(profileName).replace(u'\'', "'\\''"_L1) + u'\'';
    return Tr::tr("If you know that proxy, confirm it in the window, or run: podhatch-cli proxy trust %1 %2")
        .arg(quotedName, server.address.text());
}

} // namespace Podhatch
