// SPDX-License-Identifier: GPL-2.0-only

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Several threads fill one Lucene index, in the working directory, and then search it. */
final class LuceneIndex {
    private static final int THREADS = 4;
    private static final int DOCUMENTS = 20_000;
    private static final int QUERIES = 12_000;
    private static final int HITS_PER_QUERY = 10;
    private static final String NUMBER = "number";
    private static final String TEXT = "text";
    private static final Analyzer ANALYZER = new StandardAnalyzer();

    // Lucene's own document ids depend on the schedule, so they must not break ties.
    private static final Sort BEST_FIRST =
            new Sort(SortField.FIELD_SCORE, new SortField(NUMBER, SortField.Type.LONG));

    private LuceneIndex() {}

    public static void main(String[] args) throws Exception {
        IndexWriterConfig config =
                new IndexWriterConfig(ANALYZER).setOpenMode(IndexWriterConfig.OpenMode.CREATE);
        try (Directory directory = FSDirectory.open(Path.of("index"))) {
            try (IndexWriter writer = new IndexWriter(directory, config)) {
                System.out.println("indexed: " + Workers.run(THREADS, t -> index(writer, t)));
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                System.out.println("words: " + reader.getSumTotalTermFreq(TEXT));
                IndexSearcher searcher = new IndexSearcher(reader);
                System.gc(); // Or a pause may come just in time to make the batches public.
                for (Answers answers : Workers.run(THREADS, t -> search(searcher, t))) {
                    System.out.println("searcher: " + answers);
                }
            }
        }
    }

    private static int index(IndexWriter writer, int thread) throws IOException {
        int indexed = 0;
        for (int number = thread; number < DOCUMENTS; number += THREADS) {
            Document document = new Document();
            document.add(new NumericDocValuesField(NUMBER, number));
            document.add(new TextField(TEXT, MadeUpLanguage.document(number), Field.Store.YES));
            writer.addDocument(document);
            indexed++;
        }
        return indexed;
    }

    /** A search keeps nothing for long. The batch does, and so gives major collections work. */
    private static List<String> planBatch(int thread) {
        List<String> batch = new ArrayList<>();
        for (int number = thread; number < QUERIES; number += THREADS) {
            batch.add(MadeUpLanguage.query(number));
        }
        return batch;
    }

    private static Answers search(IndexSearcher searcher, int thread)
            throws IOException, ParseException {
        Answers answers = new Answers();
        for (String text : planBatch(thread)) {
            Query query = new QueryParser(TEXT, ANALYZER).parse(text);
            ScoreDoc[] hits = searcher.search(query, HITS_PER_QUERY, BEST_FIRST).scoreDocs;
            for (ScoreDoc hit : hits) {
                answers.add(Arrays.toString(((FieldDoc) hit).fields));
            }
            if (hits.length > 0) {
                StoredFields stored = searcher.storedFields();
                answers.add(stored.document(hits[0].doc).get(TEXT));
            }
        }
        return answers;
    }
}
