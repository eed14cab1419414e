#include "core/route/tunnelcommand.h"

#include "core/base/text.h"
#include "core/base/tr.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch::TunnelCommand {

namespace {

constexpr qsizetype longestCommand = 8192;

Error invalid(const QString &message, const QString &advice = {})
{
    return {Error::Kind::Invalid, message, advice};
}

Result<QStringList> groupedWords(const QString &text)
{
    QStringList words;
    bool isInWord = false;
    QChar quote;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar letter = text[at];
        if (quote.isNull() && letter == u' ') {
            isInWord = false;
            continue;
        }
        if (!std::exchange(isInWord, true))
            words.emplaceBack();
        const bool escapes = letter == u'\\' && at + 1 < text.size()
                          && (quote.isNull() || (quote == u'"' && QStringView(u"\"\\$`").contains(text[at + 1])));
        if (escapes)
            words.last() += text[++at];
        else if (letter == quote)
            quote = {};
        else if (quote.isNull() && (letter == u'"' || letter == u'\''))
            quote = letter;
        else if (quote.isNull() && QStringView(u"|&;<>`$").contains(letter))
            return invalid(Tr::tr("The tunnel command runs without a shell, so %1 has no meaning in it.").arg(letter),
                           Tr::tr("Quote it, or put the command in a script."));
        else
            words.last() += letter;
    }
    return quote.isNull() ? Result(words) : invalid(Tr::tr("The tunnel command has a quote that is not closed."));
}

} // namespace

Result<QStringList> split(const QString &text)
{
    if (text.size() > longestCommand || printable(text) != text)
        return invalid(
            Tr::tr("A tunnel command has at most %1 characters, and no control characters.").arg(longestCommand));
    Result<QStringList> words = groupedWords(text);
    if (!words)
        return words;
    if (words->value(0).isEmpty() || words->first().contains(u'%') || words->first().contains(u'='))
        return invalid(Tr::tr("The tunnel command must start with a program, as in: nc %h %p"));
    static const QRegularExpression known(u"%[hp%]"_s);
    if (words->join(u' ').remove(known).contains(u'%'))
        return invalid(Tr::tr("In a tunnel command, %h stands for the host, %p for the port and %% for a percent sign. "
                              "It takes no others."));
    return words;
}

Result<QStringList> wordsFor(const QString &text, const Endpoint &target)
{
    Result<QStringList> words = split(text);
    if (!words)
        return words;
    static const QRegularExpression plainHost(uR"(\A[A-Za-z0-9_:][A-Za-z0-9_:.\-]*\z)"_s);
    if (!plainHost.match(target.host).hasMatch())
        return invalid(Tr::tr("The host \"%1\" is not given to a tunnel command, which could take it for an option.")
                           .arg(printable(target.host.left(100))),
                       Tr::tr("Check the server's address in the kubeconfig."));
    for (QString &word : *words) {
        QStringList parts = word.split("%%"_L1);
        for (QString &part : parts)
            part.replace("%h"_L1, target.host).replace("%p"_L1, QString::number(target.port));
        word = parts.join(u'%');
    }
    return words;
}

} // namespace Podhatch::TunnelCommand
