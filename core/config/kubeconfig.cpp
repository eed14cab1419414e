#include "core/config/kubeconfig.h"

#include "core/base/text.h"
#include "core/base/tr.h"
#include "core/config/kubeconfigfile.h"

#include <QDir>
#include <QFileInfo>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

QString absolute(const QString &path)
{
    return QDir::cleanPath(QFileInfo(path).absoluteFilePath());
}

// Merges files as kubectl does, and resolves their contexts.
class Merger
{
public:
    explicit Merger(KubeConfig &config)
        : m_config(config)
    {
    }

    void add(const KubeConfigFile &file)
    {
        merge(m_clusters, file.clusters, Tr::tr("cluster"));
        merge(m_users, file.users, Tr::tr("user"));
        merge(m_contexts, file.contexts, Tr::tr("context"));
    }

    void appendContexts(bool fromAddedFile)
    {
        for (const auto &entry : std::as_const(m_contexts)) {
            m_config.contexts.append(resolve(entry));
            m_config.contexts.last().fromAddedFile = fromAddedFile;
        }
    }

private:
    template<typename T>
    using Entries = QMap<QString, KubeConfigFile::Entry<T>>;

    template<typename T>
    void merge(Entries<T> &known, const QList<KubeConfigFile::Entry<T>> &entries, const QString &kind)
    {
        for (const auto &entry : entries) {
            if (const auto first = known.constFind(entry.name); first != known.cend()) {
                m_config.warnings.append(
                    Tr::tr("%1, line %2: the %3 \"%4\" is ignored, because %5 defines it first.")
                        .arg(entry.file, QString::number(entry.line), kind, printable(entry.name), first->file));
            } else {
                known.insert(entry.name, entry);
            }
        }
    }

    Context resolve(const KubeConfigFile::Entry<KubeConfigFile::References> &entry) const
    {
        const auto cluster = m_clusters.value(entry.value.cluster);
        const auto user = m_users.value(entry.value.user); // An absent user means no credentials.

        Context context;
        context.id = {entry.file, entry.name, cluster.value.server.toString(QUrl::RemoveUserInfo)};
        context.clusterName = entry.value.cluster;
        context.defaultNamespace = entry.value.defaultNamespace.isEmpty() ? u"default"_s : entry.value.defaultNamespace;
        context.cluster = cluster.value;
        context.user = user.value;
        context.user.name = entry.value.user;
        if (entry.problem) {
            context.problem = entry.problem;
        } else if (!m_clusters.contains(entry.value.cluster)) {
            context.problem.emplace(
                Error::Kind::Invalid,
                Tr::tr("%1, line %2: contexts[%3].context.cluster names \"%4\", and there is no such cluster.")
                    .arg(entry.file, QString::number(entry.line), printable(entry.name),
                         printable(entry.value.cluster)));
        } else {
            context.problem = cluster.problem ? cluster.problem : user.problem;
        }
        return context;
    }

    KubeConfig &m_config;
    Entries<ClusterConfig> m_clusters;
    Entries<UserConfig> m_users;
    Entries<KubeConfigFile::References> m_contexts;
};

} // namespace

KubeConfigSources KubeConfigSources::find(const QString &explicitFile, const QProcessEnvironment &environment)
{
    if (!explicitFile.isEmpty())
        return {{absolute(explicitFile)}, true, {}};

    const QString list = environment.value(u"KUBECONFIG"_s);
    if (list.isEmpty())
        return {{absolute(environment.value(u"HOME"_s, QDir::homePath()) + "/.kube/config"_L1)}, false, {}};
    KubeConfigSources sources;
    for (const QString &path : list.split(QDir::listSeparator(), Qt::SkipEmptyParts))
        sources.merged.append(absolute(path));
    sources.merged.removeDuplicates();
    return sources;
}

KubeConfig KubeConfig::load(const KubeConfigSources &sources)
{
    KubeConfig config;
    config.searched = sources.merged;
    Merger merger(config);
    for (const QString &path : sources.merged) {
        const Result<KubeConfigFile> file = KubeConfigFile::read(path);
        if (file) {
            merger.add(*file);
            // A broken file may name a current context of its own, and guessing could pick the wrong cluster.
            if (config.currentContext.isEmpty() && config.problems.isEmpty())
                config.currentContext = file->currentContext;
        } else if (file.error().kind != Error::Kind::NotFound || sources.mustExist) {
            config.problems.append(file.error());
        }
    }
    merger.appendContexts(false);

    for (const QString &path : sources.added) {
        if (config.searched.contains(path))
            continue;
        config.searched.append(path);
        if (const Result<KubeConfigFile> file = KubeConfigFile::read(path)) {
            Merger alone(config);
            alone.add(*file);
            alone.appendContexts(true);
        } else {
            config.problems.append(file.error());
        }
    }
    std::stable_sort(config.contexts.begin(), config.contexts.end(),
                     [](const Context &a, const Context &b) { return a.id.name < b.id.name; });
    return config;
}

const Context *KubeConfig::find(const ContextId &id) const
{
    const auto found =
        std::find_if(contexts.cbegin(), contexts.cend(), [&id](const Context &context) { return context.id == id; });
    return found == contexts.cend() ? nullptr : &*found;
}

Result<Context> KubeConfig::select(const QString &name) const
{
    const QString wanted = name.isEmpty() ? currentContext : name;
    QList<Context> matches;
    QStringList files;
    for (const Context &context : contexts) {
        if (context.id.name == wanted && (!name.isEmpty() || !context.fromAddedFile)) {
            matches.append(context);
            files.append(context.id.file);
        }
    }
    if (matches.size() == 1)
        return matches.first();
    if (matches.size() > 1) {
        return Error(Error::Kind::Invalid,
                     Tr::tr("The context name \"%1\" is ambiguous: it is in %2.")
                         .arg(printable(wanted), files.join(Tr::tr(" and "))),
                     Tr::tr("Choose the file with --kubeconfig."));
    }
    if (!problems.isEmpty())
        return problems.first();
    if (contexts.isEmpty()) {
        return Error(Error::Kind::NotFound,
                     Tr::tr("No kubeconfig with a context was found. Looked in: %1.").arg(searched.join(", "_L1)),
                     Tr::tr("Name one with --kubeconfig or KUBECONFIG."));
    }
    if (wanted.isEmpty())
        return Error(Error::Kind::Invalid, Tr::tr("The kubeconfig has no current-context."),
                     Tr::tr("Choose one with --context."));
    return Error(Error::Kind::Invalid,
                 Tr::tr("There is no context \"%1\" in %2.").arg(printable(wanted), searched.join(", "_L1)));
}

} // namespace Podhatch
