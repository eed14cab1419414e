#include "core/base/shellword.h"
#include "core/base/text.h"
#include "core/base/tr.h"
#include "ui/commands/desk.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

// What makes kubectl use this context.
QStringList contextFlags(const Workspace &workspace, const ContextId &context)
{
    const KubeConfigSources usual = KubeConfigSources::find({}, workspace.environment());
    if (usual.serviceAccount && usual.serviceAccount->folder == context.file)
        return {};
    QStringList flags{"--context="_L1 + context.name};
    if (!usual.merged.contains(context.file))
        flags.prepend("--kubeconfig="_L1 + context.file);
    return flags;
}

// kubectl takes one context and one namespace at a time, so each has a line.
Result<QString> kubectlLines(const Workspace &workspace, const QList<ObjectRef> &objects)
{
    QMap<std::pair<QString, QString>, QStringList> wordsByPlace;
    for (const ObjectRef &object : objects) {
        QStringList &words = wordsByPlace[{object.cluster->id().key(), object.namespaceName}];
        if (words.isEmpty()) {
            words << u"kubectl"_s << contextFlags(workspace, object.cluster->id());
            if (!object.namespaceName.isEmpty())
                words << "--namespace="_L1 + object.namespaceName;
            words << u"get"_s;
        }
        // After "--", kubectl takes nothing for a flag.
        if (object.kind.id().startsWith(u'-') && !words.contains("--"_L1))
            words << u"--"_s;
        words << object.kind.id() + u'/' + object.name;
    }
    QStringList lines;
    for (QStringList &words : wordsByPlace) {
        for (QString &word : words) {
            if (printable(word) != word)
                return Error(Error::Kind::Invalid,
                             Tr::tr("Nothing was copied: %1 has a character that is not safe to paste into a terminal.")
                                 .arg(printable(word)));
            word = shellWord(word);
        }
        lines << words.join(u' ');
    }
    return lines.join(u'\n');
}

void copyAsKubectl(Desk &desk, const Subject &subject)
{
    if (const Result<QString> text = kubectlLines(desk.workspace(), subject.objects))
        QGuiApplication::clipboard()->setText(*text);
    else
        desk.warn(text.error());
}

} // namespace

Command copyAsKubectlCommand()
{
    return {
        .id = "object.copyAsKubectl",
        .scope = Scope::Objects,
        .text = Tr::tr("Copy as kubectl command"),
        .icon = "terminal",
        .keys = "Ctrl+Alt+C",
        .appliesTo = Applies::toAll,
        .needs = Need::Selection,
        .run = copyAsKubectl,
    };
}

} // namespace Podhatch
