#include "core/exec/missingprogram.h"

#include "core/base/text.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

bool statusSaysProgramIsMissing(const QString &message)
{
    return message.contains("executable file not found"_L1) || message.contains("no such file or directory"_L1)
        || message.contains("cannot find the file specified"_L1);
}

bool outputSaysProgramIsMissing(const QByteArray &output, const QByteArray &program)
{
    // A complaint starts its line, or follows a logger's prefix: a terminal may have echoed keys before that.
    // Older versions of crun do not name the program.
    static const QRegularExpression crun(
        uR"((?:^|\dZ: )executable file (?:`(.+)[`'] )?not found(?: in \$PATH)?(?:: No such file or directory)? *$)"_s,
        QRegularExpression::MultilineOption);
    static const QRegularExpression runc(
        uR"((?:^|ERRO\[\d+\] |level=error msg=")exec failed: .*exec: \\*"(.+?)\\*": )"
        uR"((?:executable file not found in \$PATH|stat .+: no such file or directory))"_s,
        QRegularExpression::MultilineOption);

    const QString text = withoutEscapes(output);
    return std::ranges::any_of(std::array{&crun, &runc}, [&](const QRegularExpression *complaint) {
        const QRegularExpressionMatch match = complaint->match(text);
        return match.hasMatch() && (match.captured(1).isEmpty() || match.captured(1).toUtf8() == program);
    });
}

} // namespace Podhatch
