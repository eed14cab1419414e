#include "core/lending/lentprogram.h"

#include "core/platform/process/privatefolder.h"
#include "core/platform/process/terminalprocess.h"

using namespace Qt::StringLiterals;

namespace Podhatch {

LentProgram LentProgram::of(const QStringList &command, const LentRoute &route, QProcessEnvironment environment)
{
    for (const QString &name : LentRoute::withheldVariables())
        environment.remove(name);
    environment.insert(u"KUBECONFIG"_s, route.kubeConfig());
    environment.insert(u"PODHATCH_KUBECONFIG"_s, route.kubeConfig());
    environment.insert(u"TERM"_s, u"xterm-256color"_s);
    environment.insert(u"COLORTERM"_s, u"truecolor"_s);
    return {command, environment};
}

Result<LentProgram> LentProgram::shell(const LentRoute &route, const QProcessEnvironment &environment)
{
    const QString path = TerminalProcess::shellOf(environment);
    const QString name = path.section(u'/', -1);
    const QByteArray withheld = LentRoute::withheldVariables().join(u' ').toLatin1();
    const QByteArray setBack = "unset " + withheld + "\nexport KUBECONFIG=\"$PODHATCH_KUBECONFIG\"\n";
    LentProgram program = of({path}, route, environment);
    Result<QString> file = QString();
    if (name == "bash"_L1) {
        file = route.folder().write(u"bashrc"_s, "if [ -f ~/.bashrc ]; then . ~/.bashrc; fi\n" + setBack);
        program.command += {u"--rcfile"_s, file ? *file : QString()};
    } else if (name == "zsh"_L1) {
        // zsh takes its files from ZDOTDIR, which the user's own first file may change.
        program.environment.insert(u"PODHATCH_ZDOTDIR"_s,
                                   environment.value(u"ZDOTDIR"_s, environment.value(u"HOME"_s)));
        program.environment.insert(u"ZDOTDIR"_s, route.folder().path());
        file = route.folder().write(u".zshenv"_s,
                                    "ZDOTDIR=$PODHATCH_ZDOTDIR\n[[ ! -f $ZDOTDIR/.zshenv ]] || . $ZDOTDIR/.zshenv\n"
                                    "PODHATCH_ZDOTDIR=${ZDOTDIR:-$HOME} ZDOTDIR=${PODHATCH_KUBECONFIG:h}\n");
        if (file)
            file =
                route.folder().write(u".zshrc"_s, "ZDOTDIR=$PODHATCH_ZDOTDIR\n[[ $HISTFILE != "
                                                  "${PODHATCH_KUBECONFIG:h}/* ]] || HISTFILE=$ZDOTDIR/${HISTFILE:t}\n"
                                                  "[[ ! -f $ZDOTDIR/.zshrc ]] || . $ZDOTDIR/.zshrc\n"
                                                      + setBack);
    } else if (name == "fish"_L1) {
        program.command += {u"--init-command"_s,
                            u"for name in %1; set -e -g $name; end; set -gx KUBECONFIG $PODHATCH_KUBECONFIG"_s.arg(
                                QLatin1String(withheld))};
    }
    return file ? Result(program) : file.error();
}

} // namespace Podhatch
