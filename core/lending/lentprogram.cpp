#include "core/lending/lentprogram.h"

#include "core/platform/process/privatefolder.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

// zsh takes its files from ZDOTDIR, which the user's own first file may set, or set only if it is not set.
static Result<QString> writeZshFiles(const PrivateFolder &folder, const QByteArray &setBack)
{
    const QByteArray toOwn = "ZDOTDIR=$PODHATCH_ZDOTDIR\n[[ -n $ZDOTDIR ]] || unset ZDOTDIR\n";
    const Result<QString> first = folder.write(
        u".zshenv"_s, toOwn + "[[ ! -f ${ZDOTDIR:-$HOME}/.zshenv ]] || . ${ZDOTDIR:-$HOME}/.zshenv\n" + setBack
                          + "[[ ! -o interactive ]] || PODHATCH_ZDOTDIR=$ZDOTDIR ZDOTDIR=${PODHATCH_KUBECONFIG:h}\n");
    if (!first)
        return first;
    return folder.write(
        u".zshrc"_s, toOwn
                         + "[[ $HISTFILE != ${PODHATCH_KUBECONFIG:h}/* ]] || HISTFILE=${ZDOTDIR:-$HOME}/${HISTFILE:t}\n"
                           "[[ ! -f ${ZDOTDIR:-$HOME}/.zshrc ]] || . ${ZDOTDIR:-$HOME}/.zshrc\n"
                         + setBack);
}

Result<LentProgram> LentProgram::of(const QStringList &command, const LentRoute &route,
                                    const QProcessEnvironment &inherited)
{
    LentProgram program;
    program.variables.insert(u"KUBECONFIG"_s, route.kubeConfig());
    program.variables.insert(u"PODHATCH_KUBECONFIG"_s, route.kubeConfig());

    const QString shell = command.size() == 1 ? command.first().section(u'/', -1) : QString();
    const QByteArray withheld = LentRoute::withheldVariables().join(u' ').toLatin1();
    const QByteArray setBack = "unset " + withheld + "\nexport KUBECONFIG=\"$PODHATCH_KUBECONFIG\"\n";
    Result<QString> file = QString();
    if (shell == "bash"_L1) {
        file = route.folder().write(u"bashrc"_s, "if [ -f ~/.bashrc ]; then . ~/.bashrc; fi\n" + setBack);
        program.addedArguments = {u"--rcfile"_s, file ? *file : QString()};
    } else if (shell == "zsh"_L1) {
        file = writeZshFiles(route.folder(), setBack);
        program.variables.insert(u"PODHATCH_ZDOTDIR"_s, inherited.value(u"ZDOTDIR"_s));
        program.variables.insert(u"ZDOTDIR"_s, route.folder().path());
    } else if (shell == "fish"_L1) {
        program.addedArguments = {
            u"--init-command"_s, u"for name in %1; set -e -g $name; end; set -gx KUBECONFIG $PODHATCH_KUBECONFIG"_s.arg(
                                     QLatin1String(withheld))};
    }
    return file ? Result(program) : file.error();
}

} // namespace Podhatch
