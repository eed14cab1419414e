#include "core/forward/forwardcomplaint.h"

#include "core/base/text.h"
#include "core/base/tr.h"

namespace Podhatch {

Error readForwardComplaint(const QByteArray &complaint)
{
    if (complaint.contains("connection refused"))
        return {Error::Kind::Rejected, Tr::tr("Nothing listens on that port in the pod.")};
    return {Error::Kind::Rejected, sentence(printable(QString::fromUtf8(complaint.right(300))))};
}

} // namespace Podhatch
